/** The board as the page holds it: immutable plain data, which may be halfway to being a puzzle. */

import { FACTS, hasCages } from "./kinds.js";
import { areasOf, openPartition } from "./partition.js";

/** @import { Partition } from "./partition.js" */
/** @import { Doubt } from "./doubts.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Rule } from "./rules.js" */
/** @import { Way } from "./runs.js" */

/** @typedef {{ size: number, columns: number }} Extent Its size counts the rows. */
/** @typedef {"+" | "-" | "*" | "/" | "=" | "?"} Operator */
/** @typedef {{ op: Operator, value: number }} Target A cage's clue. */
/** @typedef {"regions" | "cages"} Layer A set of walls. */

/**
 * @typedef {object} Rules
 * @property {Kind} kind
 * @property {number} size
 * @property {number} columns
 * @property {[number, number] | null} box Rows and columns. Null for a kind with none, and where regions replace them.
 * @property {boolean} diagonal
 * @property {string[]} alphabet How each value is printed: `alphabet[value - 1]`.
 */

/**
 * Cells are numbered in reading order, holes included, and 0 is an empty cell.
 * @typedef {object} Contents
 * @property {number[]} givens
 * @property {Rule[]} rules Further rules. Only the service knows their meaning.
 * @property {string} ruleText What the puzzle's source says that no rule was read from.
 * @property {boolean[] | null} blocks A Kakuro's.
 * @property {Record<Way, number[]> | null} sums A Kakuro's, each kept at the first cell of its run.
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

/** @type {Record<Operator, string>} */
export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "=": "", "?": "" };
export const OPERATORS = /** @type {Operator[]} */ (Object.keys(SIGNS));

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} size */
export const numberAlphabet = (size) => range(size).map((index) => String(index + 1));

/** @param {Extent} board */
export const cellCount = ({ size, columns }) => size * columns;

/**
 * Whether it holds no digit: a Kakuro's block, or a gap between a Samurai's grids.
 * @param {Board} board
 * @param {number} cell
 */
export function isHole({ kind, columns, blocks }, cell) {
  if (kind !== "samurai") return blocks?.[cell] ?? false;
  const [near, far] = placeOf(cell, columns)
    .map((at) => Math.abs(at - 10))
    .sort((a, b) => a - b);
  return near < 2 && far > 4;
}

/**
 * The highest digit of each cell, which in a Suguru is the size of its region.
 * @param {Board} board
 */
export function highestDigits(board) {
  const highest = board.givens.map((_, cell) => (isHole(board, cell) ? 0 : board.alphabet.length));
  for (const cells of board.kind === "suguru" && board.regions ? areasOf(board.regions.labels) : []) {
    for (const cell of cells) highest[cell] = Math.min(highest[cell], cells.length);
  }
  return highest;
}

/** @type {WeakMap<Partition, number>} Drawing asks for each cell. */
const digitCounts = new WeakMap();

/** @param {Board} board */
export function digitCount(board) {
  if (board.kind !== "suguru" || !board.regions) return board.alphabet.length;
  const count = digitCounts.get(board.regions) ?? Math.max(2, ...highestDigits(board));
  digitCounts.set(board.regions, count);
  return count;
}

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
  const { smallest = 3, largest, hasBoxes } = FACTS[kind];
  return range(largest + 1).filter((size) => size >= smallest && (!hasBoxes || boxShapes(size).length));
}

/**
 * @param {Kind} kind
 * @returns {Rules}
 */
export function usualRules(kind, size = FACTS[kind].usual, columns = size) {
  const { digits = size, hasBoxes } = FACTS[kind];
  const box = hasBoxes ? boxShapes(digits)[0] : null;
  return { kind, size, columns, box, diagonal: false, alphabet: numberAlphabet(digits) };
}

/**
 * @param {Rules} board
 * @returns {Rules}
 */
export const rulesOf = ({ kind, size, columns, box, diagonal, alphabet }) => ({
  kind,
  size,
  columns,
  box,
  diagonal,
  alphabet,
});

/**
 * @param {Rules} rules
 * @returns {Board}
 */
export function emptyBoard(rules) {
  const { kind, columns, box } = rules;
  const blanks = range(cellCount(rules)).fill(0);
  return {
    ...rulesOf(rules),
    givens: blanks,
    rules: [],
    ruleText: "",
    blocks: kind === "kakuro" ? blanks.map((_, cell) => placeOf(cell, columns).includes(0)) : null,
    sums: kind === "kakuro" ? { right: blanks, down: blanks } : null,
    regions: FACTS[kind].hasRegions && !box ? openPartition(blanks.length) : null,
    cages: hasCages(kind) ? openPartition(blanks.length) : null,
    targets: blanks.map(() => null),
    entries: blanks,
    marks: blanks,
    rubbed: blanks,
    revealed: [],
    doubts: [],
    unsure: false,
  };
}

/**
 * A Suguru's regions may be all the clues that it needs, once they are drawn.
 * @param {Board} board
 */
export function hasClues({ kind, regions, alphabet, givens, targets, sums, rules }) {
  if ([givens, targets, rules, ...Object.values(sums ?? {})].some((clues) => clues.some(Boolean))) return true;
  const areas = kind === "suguru" ? areasOf(regions?.labels ?? []) : [];
  return areas.length > 1 && areas.every(({ length }) => length <= alphabet.length);
}

/**
 * The cells that are left to the player.
 * @param {Board} board
 */
export const blanksOf = (board) =>
  range(cellCount(board)).filter((cell) => !board.givens[cell] && !isHole(board, cell));

/** @param {Board} board */
export const hasPlay = (board) => board.entries.some(Boolean) || board.marks.some(Boolean);

/** @param {Board} board */
export const isAllRevealed = (board) => board.revealed.length === cellCount(board);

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
  board.alphabet.flatMap((_, index) => (board.marks[cell] & (1 << index) ? [index + 1] : []));

/** @param {Board} board */
export const ruleNames = (board) => [...new Set(board.rules.map(({ rule }) => String(rule)))];

/** @param {Board} board */
export function titleOf(board) {
  const { kind, size, columns, diagonal } = board;
  const further = ruleNames(board).filter((name) => name !== FACTS[kind].ownRule);
  return `${size}×${columns} ${FACTS[kind].title}${diagonal ? " X" : ""}${further.length ? ` (${further.join(", ")})` : ""}`;
}

/**
 * @param {number} cell
 * @param {number} columns
 */
export const placeOf = (cell, columns) =>
  /** @type {[number, number]} */ ([Math.floor(cell / columns), cell % columns]);

/**
 * @param {number} cell
 * @param {number} columns
 */
export const cellName = (cell, columns) => `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;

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
