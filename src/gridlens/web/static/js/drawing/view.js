/** The square that a board is drawn in, with room for the clues outside it. The unit is a cell. */

import { OUTSIDE } from "../model/drawn.js";
import { figureOf } from "../model/figure.js";

/** @import { Board } from "../model/board.js" */
/** @import { Figure } from "../model/figure.js" */

/** @typedef {{ left: number, top: number, side: number }} View */

const FRAME = 0.04;

/**
 * @param {Board} board
 * @param {Pick<Figure, "margins"> | null} figure
 * @param {boolean} surrounded Whether every place outside needs room, since clues are being put there.
 * @returns {View}
 */
export function viewOf(board, figure = figureOf(board), surrounded = false) {
  const least = surrounded || board.kind === "skyscrapers" ? 0.9 : 0;
  const [top, right, bottom, left] = (figure?.margins ?? [0, 0, 0, 0]).map((margin) => Math.max(margin, least));
  const [width, height] = [left + board.columns + right, top + board.size + bottom];
  const side = Math.max(width, height) + 2 * FRAME;
  return { left: -left - (side - width) / 2, top: -top - (side - height) / 2, side };
}

/**
 * How far round its cells a board's picture may have clues.
 * @param {Board} board
 */
export const ringOf = ({ kind, rules }) =>
  Number(kind === "skyscrapers" || rules.some(({ rule }) => OUTSIDE.includes(String(rule))));

/**
 * Where the cells lie in the view, in shares of it.
 * @param {Board} board
 * @param {View} view
 */
export const cellsBox = ({ size, columns }, { left, top, side }) => ({
  left: -left / side,
  top: -top / side,
  width: columns / side,
  height: size / side,
});

/**
 * @param {HTMLElement} element Laid over the drawing.
 * @param {Board} board
 * @param {View} view
 */
export function coverCells(element, board, view) {
  for (const [name, share] of Object.entries(cellsBox(board, view))) element.style.setProperty(name, `${100 * share}%`);
}
