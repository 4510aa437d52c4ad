/** One line on how the puzzle stands, and what to do about it. */

import { blanksOf, cellName, hasClues, isAllRevealed } from "../../model/board.js";
import { hiddenCells, mayLackRule } from "../../model/doubts.js";
import { cagesWithoutClue } from "../../model/faults.js";
import { runsWithoutSum, WAY_NAMES } from "../../model/runs.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { askForFreshPuzzle } from "../../ui/fresh-dialog.js";
import { icon } from "../../ui/icons.js";
import { askForHelp } from "./help-actions.js";
import { showRuleList } from "./rule-list.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Kind } from "../../model/kinds.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Session } from "./session.js" */

/** @typedef {"plain" | "good" | "doubtful" | "faulty"} Tone */
/** @typedef {"Review" | "Try again" | "Check it" | "Play another" | "Rules"} Remedy */
/** @typedef {{ tone: Tone, sign: IconName, headline: string, advice: string, remedy?: Remedy }} Standing */

/** @type {Partial<Record<Kind, string>>} */
const FIRST_STEPS = {
  futoshiki: "Tap between cells for the signs, then type any clues.",
  skyscrapers: "Type the clues round the edge.",
  kakuro: "Tap out the blocks, then type the sums.",
};

/**
 * @param {Session} session
 * @param {() => void} review Takes the user to the list of things to check.
 */
export function status(session, review) {
  const words = h("p", { role: "status", "aria-label": "Puzzle status" });
  // On a phone the line has a fixed height, lest the board move, and a tap shows what was cut off.
  words.addEventListener("click", () => {
    const [headline, advice] = words.children;
    if (advice.scrollHeight > advice.clientHeight + 2)
      openDialog(headline.textContent ?? "", h("p", {}, advice.textContent));
  });
  const [sign, action] = [h("span", { class: "sign" }), h("span")];
  const element = h("div", {}, sign, words, action);
  /** @type {Record<Remedy, () => void>} */
  const remedies = {
    Review: review,
    Rules: () => showRuleList(session),
    "Try again": () => session.solveAgain(),
    "Check it": () => askForHelp(session, "check"),
    "Play another": () => askForFreshPuzzle(session.board),
  };
  let shown = "";
  session.watch(() => {
    const standing = standingOf(session);
    element.className = `status ${standing.tone}${session.solving ? " solving" : ""}`;
    const key = JSON.stringify([standing, session.solving]);
    if (key === shown) return;
    shown = key;
    const { headline, advice, remedy } = standing;
    words.setAttribute("aria-busy", String(session.solving));
    fill(sign, icon(session.solving ? "wait" : standing.sign));
    if (words.textContent !== `${headline} ${advice}`)
      fill(words, h("strong", {}, headline), " ", h("span", {}, advice));
    fill(action, remedy && button(remedy, remedies[remedy], { look: "small" }));
  });
  return element;
}

/**
 * @param {Session} session
 * @returns {Standing}
 */
function standingOf({ board, verdict, faults, trouble, photo, position, finished }) {
  const compare = photo ? "Compare with the photo." : "Check the clues.";
  const remedy = board.doubts.length ? "Review" : undefined;
  if (trouble)
    return { tone: "faulty", sign: "alert", headline: "No answer yet", advice: trouble, remedy: "Try again" };
  if (!hasClues(board)) {
    const steps = board.cages
      ? "Draw each cage and type its clue."
      : (FIRST_STEPS[board.kind] ?? "Pick each cell and type its clue.");
    return {
      tone: "plain",
      sign: "pencil",
      headline: "An empty board",
      advice: board.regions ? "Draw the regions, then type the clues." : steps,
    };
  }
  if (faults.length) {
    const advice = `The ${board.blocks ? "blocks" : "walls"} don't make a puzzle yet.`;
    return { tone: "doubtful", sign: "pencil", headline: "Not ready to solve", advice, remedy: "Review" };
  }
  if (!verdict) return { tone: "plain", sign: "wait", headline: "Solving", advice: "This takes a moment." };
  if (verdict.clashes.length) {
    return {
      tone: "faulty",
      sign: "alert",
      headline: "Clues clash",
      advice: "They are marked in red.",
      remedy: "Review",
    };
  }
  if (verdict.status === "none") {
    return { tone: "faulty", sign: "alert", headline: "No solution", advice: `A clue is wrong. ${compare}`, remedy };
  }
  if (verdict.status === "unfinished") {
    return { tone: "faulty", sign: "alert", headline: "Not solved in time", advice: compare, remedy: "Try again" };
  }
  const covered = hiddenCells(board);
  if (covered.length && (verdict.status === "multiple" || board.unsure)) {
    const [headline, advice] =
      covered.length === 1
        ? ["A cell is covered", `Is there a clue at ${cellName(covered[0], board.columns)}?`]
        : [`${covered.length} cells are covered`, "Type the clues that they hide."];
    return { tone: "doubtful", sign: "question", headline, advice, remedy };
  }
  if (verdict.status === "multiple" && mayLackRule(board)) {
    const advice = "A rule may be missing: some cells are marked.";
    return { tone: "doubtful", sign: "question", headline: "Several solutions", advice, remedy };
  }
  if (verdict.status === "multiple" && board.ruleText) {
    const advice = "It has rules in words. Switch them on.";
    return { tone: "doubtful", sign: "question", headline: "Several solutions", advice, remedy: "Rules" };
  }
  if (verdict.status === "multiple") {
    // The reader sees neither words nor small numbers around a grid, so any picture may state a rule that it missed.
    const missing = photo ? "A clue or a rule may be missing." : "A clue is missing.";
    const advice = missingClue(board) ?? `${missing} ${compare}`;
    return { tone: "doubtful", sign: "question", headline: "Several solutions", advice, remedy };
  }
  if (board.unsure) {
    const advice = "It solves, but may be misread.";
    return { tone: "doubtful", sign: "question", headline: "Check the reading", advice, remedy: "Review" };
  }
  if (finished) {
    return {
      tone: "good",
      sign: "check",
      headline: "Finished",
      advice: "Every digit is right.",
      remedy: "Play another",
    };
  }
  if (blanksOf(board).every((cell) => position[cell])) {
    const advice = board.doubts.length ? "Some of it may be misread." : "Not every digit fits yet.";
    return { tone: "doubtful", sign: "question", headline: "The board is full", advice, remedy: "Check it" };
  }
  const hidden = !isAllRevealed(board) ? "It stays hidden until you ask." : "It is shown in green.";
  return { tone: "good", sign: "check", headline: "One solution", advice: hidden, remedy };
}

/** @param {Board} board */
function missingClue(board) {
  const [[cage], [run]] = [cagesWithoutClue(board), runsWithoutSum(board)];
  if (run) return `The run ${WAY_NAMES[run.way]} from ${cellName(run.cells[0], board.columns)} has no sum.`;
  return cage ? `The cage at ${cellName(cage[0], board.columns)} has no clue.` : null;
}
