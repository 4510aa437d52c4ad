/** Further rules, as far as the page knows them: where their cells may lie, and which fields they have. */

import { isHole, placeOf, range } from "./board.js";
import { cellsOf, withRule } from "./drawn.js";

/** @import { Board } from "./board.js" */

/** @typedef {Record<string, unknown>} Rule As its JSON has it. */
/** @typedef {"board" | "cells" | "pair" | "corner" | "line" | "side" | "diagonal"} Placement */
/** @typedef {[number, number]} Step Rows down, and columns to the right. */

/**
 * One line of the service's catalogue.
 * @typedef {object} Sort
 * @property {string} name
 * @property {string} term
 * @property {string} sentence
 * @property {Placement} placement
 * @property {string[]} lists Its fields that hold cells.
 * @property {string | null} number Its field that holds a number.
 * @property {boolean} hasValues Whether it has a list of the board's digits.
 * @property {number[]} usual The numbers that taps go through. If there are several, it takes no other.
 */

/**
 * A rule being drawn or changed.
 * @typedef {object} Pen
 * @property {Sort} sort
 * @property {number[][]} lists The cells so far, for each of the sort's lists.
 * @property {number} list The one that taps add to.
 * @property {Step} step For a clue outside, from it into the board.
 * @property {number | null} number
 * @property {number[]} values
 * @property {Rule | null} replaces
 */

/** @type {Step[]} */
export const STRAIGHT = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
/** @type {Step[]} */
export const SLANTING = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [1, -1],
];

/**
 * Whether its cells are picked one by one. For the others one tap tells them all, and changes the board at once.
 * @param {Sort} sort
 */
export const isDrawn = ({ placement }) => placement === "cells" || placement === "line";

/** @param {Sort} sort */
export const isOutside = ({ placement }) => placement === "side" || placement === "diagonal";

/**
 * @param {Sort} sort
 * @returns {Pen}
 */
export const newPen = (sort) => ({
  sort,
  lists: sort.lists.map(() => []),
  list: 0,
  step: [0, 0],
  number: null,
  values: [],
  replaces: null,
});

/**
 * @param {Board} board
 * @param {Sort} sort
 * @param {Rule} rule
 * @returns {Pen}
 */
export function penFor(board, sort, rule) {
  const lists = sort.lists.map((name) => cellsOf(board, rule, name));
  const number = rule[sort.number ?? ""];
  const [first, second] = lists[0].map((cell) => placeOf(cell, board.columns));
  return {
    ...newPen(sort),
    lists,
    step: second ? [second[0] - first[0], second[1] - first[1]] : [1, first?.[1] ? 1 : -1],
    number: typeof number === "number" ? number : null,
    values: Array.isArray(rule.values) ? rule.values : [],
    replaces: rule,
  };
}

/**
 * @param {Board} board
 * @param {Pen} pen
 * @returns {Rule}
 */
export function ruleOf({ columns }, { sort, lists, number, values }) {
  const placed = lists.map((cells, at) => [sort.lists[at], cells.map((cell) => placeOf(cell, columns))]);
  return {
    rule: sort.name,
    ...Object.fromEntries(placed.filter(([, cells], at) => !at || cells.length)),
    ...(sort.number && number !== null && { [sort.number]: number }),
    ...(sort.hasValues && { values: values.toSorted((a, b) => a - b) }),
  };
}

/**
 * The rule that a pen is on. Only a clue outside tells one end of its cells from the other.
 * @param {Board} board
 * @param {Pen} pen
 */
export function ruleAt(board, { sort, lists }) {
  const key = (/** @type {number[]} */ cells) => String(isOutside(sort) ? cells : cells.toSorted());
  return board.rules.find((rule) => rule.rule === sort.name && key(cellsOf(board, rule)) === key(lists[0])) ?? null;
}

/**
 * The cells of a rule that lies `step` away from a cell: on that edge or corner, or outside on that side.
 * @param {Board} board
 * @param {Sort} sort
 * @param {number} cell
 * @param {Step} step
 * @returns {Pen | null} Null if the board has no such place.
 */
export function aimedPen(board, sort, cell, [down, right]) {
  const [row, column] = placeOf(cell, board.columns);
  /** @type {(rows: number, columns: number) => number} */
  const moved = (rows, columns) => cellAt(board, row + rows, column + columns);
  const pen = { ...newPen(sort), step: /** @type {Step} */ ([-down, -right]) };
  if (isOutside(sort)) {
    const line = range(2 * board.size).map((at) => moved((board.size - at) * down, (board.size - at) * right));
    return { ...pen, lists: [line.filter((each) => each >= 0)] };
  }
  const cells = [...new Set([moved(0, 0), moved(down, 0), moved(0, right), moved(down, right)])];
  return cells.includes(-1) ? null : { ...pen, lists: [cells.sort((a, b) => a - b)] };
}

/**
 * @param {Board} board
 * @param {number} row
 * @param {number} column
 * @returns -1 off the board, and for a hole.
 */
export function cellAt(board, row, column) {
  const isOn = row >= 0 && row < board.size && column >= 0 && column < board.columns;
  return isOn && !isHole(board, row * board.columns + column) ? row * board.columns + column : -1;
}

/**
 * What another tap on the same edge leads to: the sign the other way round, the next usual number, or nothing.
 * @param {Board} board
 * @param {Pen} pen
 * @returns {Board}
 */
export function withNextMark(board, pen) {
  const { sort, lists } = pen;
  const pens = sort.number
    ? sort.usual.map((number) => ({ ...pen, number }))
    : [pen, { ...pen, lists: [lists[0].toReversed()] }];
  const [marks, old] = [pens.map((each) => ruleOf(board, each)), ruleAt(board, pen)];
  const isOld = (/** @type {Rule} */ mark) =>
    sort.number ? mark[sort.number] === old?.[sort.number] : String(mark.cells) === String(old?.cells);
  const at = marks.findIndex(isOld);
  // A number that was typed is not lost to a tap, which only picks it.
  return old && at < 0 ? board : withRule(board, old, marks[at + 1] ?? null);
}
