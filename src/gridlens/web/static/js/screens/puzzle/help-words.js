/** What the help card says. */

import { blanksOf, cellName } from "../../model/board.js";
import { entryDoubtAt } from "../../model/doubts.js";
import { LAST_LEVEL } from "../../model/help.js";
import { whyNoHelp } from "./help-actions.js";

/** @import { Advice, Help, Topic } from "../../model/help.js" */

/** @typedef {"plain" | "good" | "doubtful" | "faulty"} Tone */
/** @typedef {{ title: string, subtitle: string, text: string, tone: Tone, spoken?: string }} Words `spoken` is for screen readers alone. */

/** @type {Record<Topic, { title: string, waiting: string }>} */
const TOPICS = {
  check: { title: "Check", waiting: "Checking your digits." },
  hint: { title: "Hint", waiting: "Looking for the next move." },
  explain: { title: "Explanation", waiting: "Working it out from the clues." },
};
const STAGES = ["Where to look", "Which technique", "The move"];

/**
 * @param {Help} help
 * @returns {Words}
 */
export function wordsOf(help) {
  const { topic, level, advice, waiting, trouble, at } = help;
  /** @type {Words} */
  const plain = { title: TOPICS[topic].title, subtitle: "", text: TOPICS[topic].waiting, tone: "plain" };
  if (trouble) return { ...plain, text: trouble, tone: "faulty" };
  if (!advice) return plain;
  const { status, steps, hint, grade } = advice;
  if (topic === "explain" && steps.length) {
    const title = grade ? `Graded ${grade.label}, ${grade.score.toFixed(1)}` : "Time ran out before the end";
    const subtitle = help.board.unsure ? "From clues that may be misread" : "From the clues. Your digits are kept.";
    return { ...plain, title, subtitle, text: steps[at].text };
  }
  if (hint) {
    const stage = level - Number(waiting);
    const title = `Hint ${stage} of ${LAST_LEVEL}`;
    return { ...plain, title, subtitle: STAGES[stage - 1], text: steps[at]?.text ?? hint.text };
  }
  if (status === "unfinished") {
    return { ...plain, tone: "doubtful", text: "Time ran out on this puzzle. Try again, or reveal a cell." };
  }
  if (status === "none" || status === "multiple") {
    return { ...plain, tone: "doubtful", text: whyNoHelp(help.board) };
  }
  if (topic === "explain") return { ...plain, text: "The clues fill the board, so there is nothing to work out." };
  return { ...plain, ...checkWords(help, advice) };
}

/**
 * @param {Help} help
 * @param {Advice} advice
 * @returns {Partial<Words>}
 */
function checkWords({ board, position, checked }, { mistakes, unclear, lostMarks, complete }) {
  const listed = (/** @type {number[]} */ cells) => cells.map((cell) => cellName(cell, board.columns)).join("; ");
  const unjudged = unclear.filter((cell) => !entryDoubtAt(board, cell));
  const which =
    unjudged.length === 1 ? `your digit at ${listed(unjudged)}` : `${unjudged.length} of your digits, in amber,`;
  const caution = [
    unjudged.length && `A clue may be misread, so ${which} can't be judged yet.`,
    lostMarks.length && `Your notes at ${listed(lostMarks)}, in amber, leave out the right digit.`,
  ]
    .filter(Boolean)
    .join(" ");
  // What was written since has not been judged, so no count would be true.
  if (checked) {
    const subtitle = mistakes.length ? "The crosses still hold" : "";
    return { title: "Board changed", subtitle, tone: "doubtful", text: caution };
  }
  if (mistakes.length) {
    const title = mistakes.length === 1 ? "1 digit is wrong" : `${mistakes.length} digits are wrong`;
    const subtitle = `${mistakes.length === 1 ? "It is" : "They are"} marked with a cross`;
    return { title, subtitle, tone: "faulty", text: caution, spoken: `Look again at ${listed(mistakes)}.` };
  }
  if (unclear.length) return { title: "Not sure yet", tone: "doubtful", text: caution };
  if (lostMarks.length) return { title: "Look at your notes", tone: "doubtful", text: caution };
  if (complete) return { title: "All correct", tone: "good", text: "The puzzle is finished." };
  const count = board.entries.filter(Boolean).length;
  if (!count) return { title: "Nothing to check yet", tone: "plain", text: "Put in some digits, or ask for a hint." };
  const left = blanksOf(board).filter((cell) => !position[cell]).length;
  if (!left)
    return { title: "Not sure yet", tone: "doubtful", text: "No mistake was found, but the reading is in doubt." };
  const right = count === 1 ? "Your digit is right" : `All ${count} of your digits are right`;
  return { title: "No mistakes", tone: "good", text: `${right}, with ${left} to go.` };
}
