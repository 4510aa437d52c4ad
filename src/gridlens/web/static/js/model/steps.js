/** The tutor's deductions, and the board as each of them finds it. */

import { candidatesOf, playDigit, setEntry, withoutMarks } from "./edits.js";
import { housesOf } from "./houses.js";

/** @import { Board } from "./board.js" */

/** @typedef {{ cell: number, value: number }} Candidate */
/** @typedef {{ start: Candidate, end: Candidate, strong: boolean }} Link */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {number[]} cells Where to look.
 * @property {Candidate[]} place
 * @property {Candidate[]} remove Candidates, or for a mistake the entry.
 * @property {Candidate[]} uses The pattern.
 * @property {Link[]} links
 * @property {boolean} trial
 */

/** @param {Step} step */
export const isErasure = (step) => step.technique === "mistake";

/**
 * @param {Candidate[]} candidates
 * @param {number} cell
 */
export const valuesAt = (candidates, cell) => candidates.flatMap((each) => (each.cell === cell ? [each.value] : []));

/**
 * The digits that shut a hidden single out of the other cells of its house.
 * @param {Board} board
 * @param {Step} step
 */
export function blockersOf(board, { technique, cells, place: [single] }) {
  if (technique !== "hidden single" || !single) return [];
  const digit = (/** @type {number} */ cell) => board.givens[cell] || board.entries[cell];
  const others = cells.filter((cell) => cell !== single.cell && !digit(cell));
  const crossing = housesOf(board).filter((house) => others.some((cell) => house.includes(cell)));
  return crossing.flat().filter((cell) => digit(cell) === single.value);
}

/**
 * The board after some steps, with the candidates that are left as its marks.
 * @param {Board} start
 * @param {Step[]} steps
 * @returns {Board}
 */
export function replayed(start, steps) {
  const entries = [...start.entries];
  for (const { cell, value } of steps.flatMap((step) => step.place)) entries[cell] = value;
  const marks = candidatesOf({ ...start, entries });
  const ruledOut = steps.flatMap((step) => step.remove);
  return withoutMarks({ ...start, entries, marks, revealed: [], doubts: [] }, ruledOut);
}

/**
 * Do on the player's own board what the steps say.
 * @param {Board} board
 * @param {Step[]} steps
 */
export function applied(board, steps) {
  return steps.reduce((before, step) => {
    if (isErasure(step)) return setEntry(before, step.remove[0].cell, 0);
    const thinned = withoutMarks(before, step.remove);
    return step.place.reduce((now, { cell, value }) => playDigit(now, cell, value), thinned);
  }, board);
}
