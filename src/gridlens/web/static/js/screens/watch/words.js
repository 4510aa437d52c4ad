/** What the Watch screen says of methods, moves and endings. */

import { blanksOf, cellName } from "../../model/board.js";
import { movesIn } from "../../model/trace.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Method, Moment, Trace } from "../../model/trace.js" */

/** @type {Record<Method, { name: string, lesson: string }>} */
export const METHOD_WORDS = {
  backtrack: {
    name: "Backtracking",
    lesson:
      "It goes through the cells in reading order, and writes the smallest digit that breaks no rule. " +
      "When nothing fits, it retreats to its last guess and tries the next digit. It never looks ahead.",
  },
  propagate: {
    name: "Propagation",
    lesson:
      "It keeps each cell's candidates, and strikes out all that the rules forbid, which often forces more digits. " +
      "Only when nothing is forced does it guess, in the cell with the fewest candidates.",
  },
  fast: {
    name: "Fast engine",
    lesson:
      "This is the solver behind the rest of gridlens. It holds all candidates as the bits of one number, and deduces " +
      "across the whole board at once. So forced digits come in bursts, and a dead end shows only its guess.",
  },
  neural: {
    name: "Neural player",
    lesson:
      "A network that learned from practice games weighs every empty cell, writes the digit that it is surest of, " +
      "and thinks again. A move under 90% sure counts as a guess. It never retreats, so one wrong digit gets it stuck.",
  },
};

const numbers = new Intl.NumberFormat("en");

/** @param {number} count */
export const figure = (count) => numbers.format(count);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Rounded down, so that 100 is never said of a doubt.
 * @param {number} chance
 */
export const percent = (chance) => Math.floor(Math.round(chance * 1000) / 10);

/**
 * The last move, or how the play ended.
 * @param {Board} board
 * @param {Trace} trace
 * @param {Moment} moment
 */
export function describeMoment(board, trace, { last, erased, ended }) {
  if (ended) return (trace.capped ? "Skipped to the end. " : "") + describeEnding(board, trace);
  if (!last) return "Ready.";
  const what = `${board.alphabet[last.value - 1]} in ${cellName(last.cell, board.columns)}`;
  if (last.action === "retreat")
    return `Takes back ${what}${erased.length > 1 ? `, and ${erased.length - 1} more` : ""}.`;
  const belief = last.beliefs[last.cell];
  return `${last.action === "guess" ? "Guesses" : "Places"} ${what}${belief ? `, ${percent(belief.chance)}% sure` : ""}.`;
}

/**
 * @param {Board} board
 * @param {Trace} trace
 */
function describeEnding(board, { ending, counts, reached }) {
  const moves = counted(movesIn(counts), "move");
  const blanks = blanksOf(board).map((cell) => reached[cell]);
  const filled = `${blanks.filter(Boolean).length} of ${counted(blanks.length, "blank")} filled`;
  return {
    solved: `Found a solution in ${moves}.`,
    exhausted: "Ruled everything out: these clues have no solution.",
    stuck: `Got stuck with ${filled}.`,
    out_of_time: `Ran out of time with ${filled}.`,
  }[ending];
}

/**
 * @param {string} name
 * @param {Trace} trace
 */
export function describeCap(name, { moves, counts, ending }) {
  const { placements, guesses, retreats } = counts;
  const until = ending === "out_of_time" ? "Until its time ran out" : "In all";
  return (
    `${name}: only the first ${counted(moves.length, "move")} are shown, and then its last board. ${until} it made ` +
    `${counted(placements, "placement")}, ${figure(guesses)} of them guesses, and ${counted(retreats, "retreat")}.`
  );
}
