/** What the reader was not sure of, in words. */

import { cellName, SIGNS } from "./board.js";

/** @import { Board, Operator } from "./board.js" */

/** @typedef {"digit" | "target" | "wall" | "rule"} Subject A target is a cage's clue. */
/** @typedef {{ value: number, isEntry: boolean }} Digit What a cell holds, with 0 for nothing. */
/** @typedef {{ seen: Digit, used: Digit }} Digits */

/**
 * @typedef {object} Doubt
 * @property {Subject} subject
 * @property {number[]} cells One cell, the cells of a cage, the two beside a wall, or those that are marked.
 * @property {string} seen What it looked like: "12*", "wall", "open", "diagonals", "marks" or "".
 * @property {string} used What the board has, in the same words.
 * @property {Digits | null} digits For a digit, these stand in place of the words.
 * @property {boolean} [covered] For a digit: glare, a finger or the like hides its cell.
 * @property {number} confidence The reader's, in `used`. The page only passes it on.
 */

/** @type {Subject[]} */
export const SUBJECTS = ["digit", "target", "wall", "rule"];

/** @type {(one: Doubt, other: Doubt) => boolean} */
export const isSameDoubt = (one, other) =>
  one.subject === other.subject && String(one.cells) === String(other.cells) && one.used === other.used;

/**
 * Whether the clues are the same however it is settled.
 * @param {Doubt} doubt
 */
export const isAboutEntry = ({ digits }) =>
  hasEntry(digits) && Object.values(digits ?? {}).every(({ value, isEntry }) => isEntry || !value);

/** @param {Digits | null} digits */
const hasEntry = (digits) => Boolean(digits?.seen.isEntry || digits?.used.isEntry);

/** @param {Board} board */
export const mayLackRule = (board) => board.doubts.some(({ subject }) => subject === "rule");

/**
 * The covered cells that were taken as empty, and so may hide a clue.
 * @param {Board} board
 */
export const hiddenCells = (board) => board.doubts.flatMap((doubt) => (isHidden(doubt) ? doubt.cells : []));

/** @param {Doubt} doubt */
export const isHidden = ({ covered, digits }) => Boolean(covered) && !digits?.used.value;

/**
 * @param {Board} board
 * @param {number} cell
 */
export const digitDoubtAt = (board, cell) =>
  board.doubts.find(({ subject, cells }) => subject === "digit" && cells[0] === cell);

/**
 * Whether the player's digit is what is in doubt. Playing in a cell says nothing about a clue that may be hidden there.
 * @param {Doubt} doubt
 */
export const isSettledByPlay = (doubt) => doubt.digits?.used.isEntry || isAboutEntry(doubt);

/**
 * @param {Board} board
 * @param {number} cell
 */
export const entryDoubtAt = (board, cell) =>
  board.doubts.find((doubt) => isSettledByPlay(doubt) && doubt.cells[0] === cell);

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function placeOfDoubt({ columns }, { subject, cells, seen }) {
  if (subject === "rule") return seen === "diagonals" ? "The diagonals" : "The marked cells";
  const name = cellName(cells[0], columns);
  if (subject === "wall") return `${cells[1] === cells[0] + 1 ? "Right of" : "Below"} ${name}`;
  return subject === "target" ? `The cage at ${name}` : name.replace("r", "R");
}

/**
 * A doubt's `seen` or `used` as a person would say it.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {"seen" | "used"} which
 */
function spelledOut(board, doubt, which) {
  if (doubt.digits) {
    const { value, isEntry } = doubt.digits[which];
    const role = isEntry ? "your " : hasEntry(doubt.digits) ? "a printed " : "";
    return value ? role + board.alphabet[value - 1] : "a blank";
  }
  if (doubt.subject === "wall") return doubt[which] === "wall" ? "a wall" : "no wall";
  const signOf = (/** @type {string} */ op) => (board.kind === "killer" ? "" : SIGNS[/** @type {Operator} */ (op)]);
  return doubt[which].replace(/[-+*/]/g, signOf) || "no clue";
}

/**
 * The label for the other reading: the opposite for a wall or a rule, and otherwise what was seen.
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function otherReadingLabel(board, doubt) {
  if (doubt.subject === "rule") return doubt.used ? "Drop the rule" : "Add the rule";
  if (doubt.subject === "wall") return doubt.used === "wall" ? "Remove it" : "Add one";
  return `Use ${spelledOut(board, doubt, "seen")}`;
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function doubtSentence(board, doubt) {
  if (doubt.subject === "rule") {
    if (doubt.seen !== "diagonals") return "They may stand for a rule that gridlens doesn't know. None is applied.";
    return `They may be marked for Sudoku X, where no digit repeats on them. That rule is ${doubt.used ? "" : "not "}applied.`;
  }
  const [seen, used] = [spelledOut(board, doubt, "seen"), spelledOut(board, doubt, "used")];
  if (isHidden(doubt)) {
    return `It is covered, as by glare or a finger. ${board.unsure ? "Is a clue printed there?" : "The other clues are enough."}`;
  }
  if (doubt.covered) return `It is partly covered, and was taken as ${used}.`;
  return seen === used ? `Read as ${used}, but it is unclear.` : `Looked like ${seen}, but was taken as ${used}.`;
}
