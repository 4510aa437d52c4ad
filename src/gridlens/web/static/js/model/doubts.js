/** What the reader was not sure of, in words. */

import { cellName, SIGNS } from "./board.js";

/** @import { Board, Operator } from "./board.js" */

/** @typedef {"digit" | "target" | "wall" | "rule"} Subject */

/**
 * @typedef {object} Doubt
 * @property {Subject} subject
 * @property {number[]} cells One cell, the cells of a cage, the two beside a wall, or those that are marked.
 * @property {string} seen What it looked like: "7", "entry 7", "12*", "wall", "open", "diagonals", "marks" or "".
 * @property {string} used What the board has, in the same words.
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
export const isAboutEntry = ({ seen, used }) =>
  [seen, used].some((text) => text.startsWith("entry ")) &&
  [seen, used].every((text) => !text || text.startsWith("entry "));

/** @param {Board} board */
export const mayLackRule = (board) => board.doubts.some(({ subject }) => subject === "rule");

/**
 * @param {Board} board
 * @param {Pick<Doubt, "cells" | "seen" | "used">} doubt
 * @returns {Subject}
 */
export function subjectOf(board, { cells, seen, used }) {
  if (cells.length === 2 && [seen, used].every((text) => text === "wall" || text === "open")) return "wall";
  if (!board.cages || [seen, used].some((text) => text.startsWith("entry"))) return "digit";
  if (cells.length > 1 || /[-+*/]/.test(seen) || (!board.alphabet.includes(seen) && seen !== "")) return "target";
  return used && !board.givens[cells[0]] && board.targets[cells[0]] ? "target" : "digit";
}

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
export const isSettledByPlay = (doubt) => doubt.used.startsWith("entry ") || isAboutEntry(doubt);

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
export function placeOfDoubt({ size }, { subject, cells, seen }) {
  if (subject === "rule") return seen === "diagonals" ? "The diagonals" : "The marked cells";
  const name = cellName(cells[0], size);
  if (subject === "wall") return `${cells[1] === cells[0] + 1 ? "Right of" : "Below"} ${name}`;
  return subject === "target" ? `The cage at ${name}` : name.replace("r", "R");
}

/**
 * A doubt's `seen` or `used` as a person would say it.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 */
function spelledOut(board, doubt, text) {
  if (doubt.subject === "wall") return text === "wall" ? "a wall" : "no wall";
  if (doubt.subject === "target") {
    const signOf = (/** @type {string} */ op) => (board.kind === "killer" ? "" : SIGNS[/** @type {Operator} */ (op)]);
    return text.replace(/[-+*/]/g, signOf) || "no clue";
  }
  if (text.startsWith("entry ")) return `your ${text.slice("entry ".length)}`;
  const roleInDoubt = [doubt.seen, doubt.used].some((other) => other.startsWith("entry "));
  return text ? `${roleInDoubt ? "a printed " : ""}${text}` : "a blank";
}

/**
 * The other reading to offer: the opposite for a wall or a rule, and otherwise what was seen.
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function alternativeTo(board, doubt) {
  if (doubt.subject === "rule") {
    return doubt.used ? { text: "", label: "Drop the rule" } : { text: doubt.seen, label: "Add the rule" };
  }
  if (doubt.subject !== "wall") return { text: doubt.seen, label: `Use ${spelledOut(board, doubt, doubt.seen)}` };
  return doubt.used === "wall" ? { text: "open", label: "Remove it" } : { text: "wall", label: "Add one" };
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
  const [seen, used] = [doubt.seen, doubt.used].map((text) => spelledOut(board, doubt, text));
  return seen === used ? `Read as ${used}, but it is unclear.` : `Looked like ${seen}, but was taken as ${used}.`;
}
