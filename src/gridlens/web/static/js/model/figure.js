/** A board's rules as the service draws and states them. The page knows no more of a further rule than this. */

import { puzzleKey } from "../formats/puzzle-json.js";
import { faultsOf } from "./faults.js";

/** @import { Point } from "../drawing/lattice.js" */
/** @import { Board } from "./board.js" */

/**
 * The unit is a cell. Each is its type, then the fields of that type in the service's drawing.
 * @typedef {["patch", Point, Point, string]
 *   | ["stroke", Point[], number, string, string]
 *   | ["dot", Point, number, string]
 *   | ["label", string, Point, number, string, boolean, boolean]} Primitive
 */

/**
 * @typedef {object} Figure
 * @property {Primitive[]} primitives From back to front, with no digit of the puzzle.
 * @property {{ depth: number, size: number, inset: number }} digits How far down its cell a digit's middle is, its size,
 *   and how far a cell's own box lies inside its square.
 * @property {number[]} margins The room that clues take above, right of, below and left of the board.
 * @property {string[]} sentences How to play.
 * @property {string[]} spoken What the rules say of each cell.
 * @property {number[]} footed The cells with small print along their foot.
 * @property {string[]} words The rules that the shapes don't tell.
 * @property {number[][]} distinct Groups of cells in which no digit repeats.
 */

/** @typedef {Figure & { key: string }} KeyedFigure With the state of the board that it shows. */

const MOST_REMEMBERED = 300;

/** @type {Map<string, KeyedFigure>} */
const known = new Map();
/** @type {WeakMap<Board, string | null>} */
const keys = new WeakMap();

/**
 * All that a figure depends on: the puzzle without its digits.
 * @param {Board} board
 * @returns Null while its walls make no puzzle.
 */
export function figureKey(board) {
  if (!keys.has(board)) keys.set(board, faultsOf(board).length ? null : puzzleKey({ ...board, givens: [] }));
  return keys.get(board) ?? null;
}

/**
 * @param {Board} board
 * @returns Null unless the service has drawn the board just as it stands.
 */
export const figureOf = (board) => known.get(figureKey(board) ?? "") ?? null;

/** @param {KeyedFigure} figure */
export function rememberFigure(figure) {
  known.delete(figure.key);
  known.set(figure.key, figure);
  if (known.size > MOST_REMEMBERED) known.delete([...known.keys()][0]);
}

/**
 * Whether clues are printed in the corners of cells, so that digits and notes must keep lower.
 * @param {Board} board
 */
export const hasCornerClues = (board) => (figureOf(board)?.digits.depth ?? (board.cages ? 1 : 0)) > 0.5;
