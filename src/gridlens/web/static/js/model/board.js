/** The board as the page holds it: immutable plain data, which may be halfway to being a puzzle. */

import { openPartition } from "./partition.js";

/** @import { Partition } from "./partition.js" */
/** @import { Doubt } from "./doubts.js" */

/** @typedef {"sudoku" | "jigsaw" | "killer" | "kenken"} Kind */
/** @typedef {"+" | "-" | "*" | "/" | "=" | "?"} Operator */
/** @typedef {{ op: Operator, value: number }} Target A cage's clue. */
/** @typedef {"regions" | "cages"} Layer A set of walls. */

/**
 * @typedef {object} Rules
 * @property {Kind} kind
 * @property {number} size
 * @property {[number, number] | null} box Rows and columns. Null for KenKen, and where regions replace boxes.
 * @property {boolean} diagonal
 * @property {string[]} alphabet How each value is printed: `alphabet[value - 1]`.
 */

/**
 * Cells are numbered in reading order, and 0 is an empty cell.
 * @typedef {object} Contents
 * @property {number[]} givens
 * @property {Record<string, unknown>[]} rules Further rules, as the JSON has them. Only the server knows their meaning.
 * @property {Partition | null} regions
 * @property {Partition | null} cages
 * @property {(Target | null)[]} targets Kept by cell, so that moving a wall loses none.
 * @property {number[]} entries The player's digits.
 * @property {number[]} marks Pencil marks: bit `value - 1` of each cell's number.
 * @property {number[]} rubbed The marks that entries have rubbed out, which come back when those entries go.
 * @property {number[]} revealed The cells whose answer was asked for.
 * @property {Doubt[]} doubts Those that the user has not settled.
 * @property {boolean} unsure Whether the answer is not to be trusted until the user has checked the reading.
 */

/** @typedef {Rules & Contents} Board */

/** @type {Record<Kind, string>} */
export const KIND_NAMES = { sudoku: "Sudoku", kenken: "KenKen", killer: "Killer", jigsaw: "Jigsaw" };
export const KINDS = /** @type {Kind[]} */ (Object.keys(KIND_NAMES));
/** @type {Record<Operator, string>} */
export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "=": "", "?": "" };
export const OPERATORS = /** @type {Operator[]} */ (Object.keys(SIGNS));
export const MAX_SIZE = 16;

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} size */
export const numberAlphabet = (size) => range(size).map((index) => String(index + 1));

/** @param {Kind} kind */
export const hasCages = (kind) => kind === "killer" || kind === "kenken";

/**
 * Every box that tiles the board, the usual one first: the squarest that is no taller than wide.
 * @param {number} size
 * @returns {[number, number][]}
 */
export function boxShapes(size) {
  const heights = range(size).filter((rows) => rows > 1 && size % rows === 0);
  const oddness = (/** @type {number} */ rows) => Math.abs(rows - size / rows) + (rows * rows > size ? 0.5 : 0);
  return heights.sort((a, b) => oddness(a) - oddness(b)).map((rows) => [rows, size / rows]);
}

/** @param {Kind} kind */
export function sizesOf(kind) {
  const sizes = range((kind === "kenken" ? 9 : MAX_SIZE) + 1).slice(3);
  return kind === "sudoku" || kind === "killer" ? sizes.filter((size) => boxShapes(size).length) : sizes;
}

/**
 * @param {Rules} rules
 * @returns {Board}
 */
export function emptyBoard({ kind, size, box, diagonal, alphabet }) {
  const blanks = range(size * size).fill(0);
  return {
    kind,
    size,
    box,
    diagonal,
    alphabet,
    givens: blanks,
    rules: [],
    regions: box || kind === "kenken" ? null : openPartition(size),
    cages: hasCages(kind) ? openPartition(size) : null,
    targets: blanks.map(() => null),
    entries: blanks,
    marks: blanks,
    rubbed: blanks,
    revealed: [],
    doubts: [],
    unsure: false,
  };
}

/** @param {Board} board */
export const hasClues = (board) => board.givens.some(Boolean) || board.targets.some(Boolean) || board.rules.length > 0;

/** @param {Board} board */
export const hasPlay = (board) => board.entries.some(Boolean) || board.marks.some(Boolean);

/** @param {Board} board */
export const isAllRevealed = (board) => board.revealed.length === board.size ** 2;

/**
 * The entries, and the cells that were revealed one by one: what the player has to go on.
 * @param {Board} board
 * @param {number[] | null} solution
 */
export function positionOf(board, solution) {
  if (!solution || isAllRevealed(board)) return board.entries;
  const isShown = (/** @type {number} */ cell) => !board.givens[cell] && board.revealed.includes(cell);
  return board.entries.map((entry, cell) => entry || (isShown(cell) ? solution[cell] : 0));
}

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {number[]} The values pencilled in.
 */
export const marksAt = (board, cell) =>
  range(board.size).flatMap((index) => (board.marks[cell] & (1 << index) ? [index + 1] : []));

/** @param {Board} board */
export const ruleNames = (board) => [...new Set(board.rules.map(({ rule }) => String(rule)))];

/** @param {Board} board */
export function titleOf(board) {
  const { kind, size, diagonal, rules } = board;
  return `${size}×${size} ${KIND_NAMES[kind]}${diagonal ? " X" : ""}${rules.length ? ` (${ruleNames(board).join(", ")})` : ""}`;
}

/**
 * @param {number} cell
 * @param {number} size
 */
export const placeOf = (cell, size) => /** @type {[number, number]} */ ([Math.floor(cell / size), cell % size]);

/**
 * @param {number} cell
 * @param {number} size
 */
export const cellName = (cell, size) => `row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;

/**
 * The operator that a clue stands for, which follows its cage as walls move.
 * @param {Kind} kind
 * @param {Target} target
 * @param {number} cellCount
 * @returns {Operator}
 */
export function operatorOf(kind, target, cellCount) {
  if (cellCount === 1) return "=";
  if (kind === "killer") return "+";
  return target.op === "=" ? "?" : target.op;
}

/**
 * @param {Kind} kind
 * @param {Target} target
 * @param {number} cellCount
 */
export const targetText = (kind, target, cellCount) =>
  `${target.value}${kind === "killer" ? "" : SIGNS[operatorOf(kind, target, cellCount)]}`;
