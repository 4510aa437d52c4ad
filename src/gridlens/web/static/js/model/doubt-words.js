/** Where a doubt is, and what it is, as a person would say it. */

import { cellName, placeOf, SIGNS } from "./board.js";
import { digitFromWords, hasEntry, isHidden } from "./doubts.js";
import { blockBefore, runInDoubt, WAY_NAMES } from "./runs.js";

/** @import { Board, Operator } from "./board.js" */
/** @import { Doubt, Subject } from "./doubts.js" */

/** @typedef {[number, number]} Spot A row and a column. It may lie between cells, or outside the board. */

/** @type {Partial<Record<Subject, string>>} */
const NOTHING = { target: "no clue", sum: "no sum", mark: "no mark", outside: "no number", block: "a white cell" };
const MARKS = new Map([
  ["<", "the sign <"],
  [">", "the sign >"],
  ["^", "the sign ∧"],
  ["v", "the sign ∨"],
  ["X", "an X"],
  ["shading", "shading"],
  ["arrowhead", "an arrowhead"],
  ["unknown mark", "an unknown mark"],
]);

/**
 * Where a mark, a number outside or a run's sum is printed. Null for a doubt that is about its cells themselves.
 * @param {Board} board
 * @param {Doubt} doubt
 * @returns {Spot | null}
 */
export function spotOf(board, doubt) {
  const [first, second = first] = doubt.cells.map((cell) => placeOf(cell, board.columns));
  if (doubt.subject === "mark") return [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
  if (doubt.subject === "outside") return [2 * first[0] - second[0], 2 * first[1] - second[1]];
  const run = doubt.subject === "sum" && runInDoubt(board, doubt);
  return run ? blockBefore(board, run) : null;
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function placeOfDoubt(board, doubt) {
  const { subject, cells, seen, used } = doubt;
  if (subject === "rule") return seen === "diagonals" || used ? `The ${seen}` : "The marked cells";
  const [name, next] = cells.map((cell) => cellName(cell, board.columns));
  if (subject === "target") return `The cage at ${name}`;
  if (subject === "sum") return `The sum ${WAY_NAMES[runInDoubt(board, doubt)?.way ?? "right"]} from ${name}`;
  if (subject === "outside") {
    const [row, column] = spotOf(board, doubt) ?? [0, 0];
    if (row < 0 || row >= board.size) return `${row < 0 ? "Above" : "Below"} column ${column + 1}`;
    return `${column < 0 ? "Left" : "Right"} of row ${row + 1}`;
  }
  if (!next || subject === "digit") return name.replace("r", "R");
  const [[top, left], [row, column]] = cells.map((cell) => placeOf(cell, board.columns));
  return row === top ? `Right of ${name}` : column === left ? `Below ${name}` : `From ${name} to ${next}`;
}

/**
 * One of a doubt's readings.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 */
export function spelledOut(board, doubt, text) {
  const { subject } = doubt;
  if (subject === "digit") {
    const { value, isEntry } = digitFromWords(board.alphabet, doubt, text);
    const role = isEntry ? "your " : hasEntry(doubt.digits) ? "a printed " : "";
    return value ? role + board.alphabet[value - 1] : "a blank";
  }
  if (subject === "wall") return text === "wall" ? "a wall" : "no wall";
  if (!text) return NOTHING[subject] ?? "nothing";
  if (subject === "mark" || subject === "block") return MARKS.get(text) ?? `a ${text}`;
  return text.replace(/[-+*/]/g, (op) => (board.kind === "kenken" ? SIGNS[/** @type {Operator} */ (op)] : ""));
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function doubtSentence(board, doubt) {
  if (doubt.subject === "rule") {
    if (doubt.seen === "diagonals") {
      return `They may be marked for Sudoku X, where no digit repeats on them. That rule is ${doubt.used ? "" : "not "}applied.`;
    }
    if (!doubt.used) return "They may stand for a rule that gridlens doesn't know. None is applied.";
    return `The picture doesn't say what is meant. The rule “${doubt.used}” is a guess.`;
  }
  const [seen, used] = [doubt.seen, doubt.used].map((text) => spelledOut(board, doubt, text));
  if (isHidden(doubt)) {
    return `It is covered, as by glare or a finger. ${board.unsure ? "Is a clue printed there?" : "The other clues are enough."}`;
  }
  if (doubt.covered) return `It is partly covered, and was taken as ${used}.`;
  return seen === used ? `Read as ${used}, but it is unclear.` : `Looked like ${seen}, but was taken as ${used}.`;
}
