/** Grids and cells, between the rows and columns of JSON and the page's numbers in reading order. */

import { range } from "../model/board.js";
import { list, whole } from "./checks.js";

/** @import { Extent, Rules } from "../model/board.js" */

/**
 * @param {number[]} values
 * @param {Extent} extent
 */
export const toRows = (values, { size, columns }) =>
  range(size).map((row) => values.slice(row * columns, (row + 1) * columns));

/**
 * @param {unknown} rows
 * @param {string} name
 * @param {Rules} board
 * @returns {number[]} The values in reading order.
 */
export function readGrid(rows, name, board, most = board.alphabet.length) {
  const values = list(rows, name, board.size).flatMap((row) => list(row, name, board.columns));
  return values.map((value) => whole(value, name, 0, most));
}

/**
 * @param {unknown} cells
 * @param {Extent} extent
 * @returns In the order given.
 */
export const readPath = (cells, { size, columns }) =>
  list(cells, "cells").map((cell) => {
    const [row, column] = list(cell, "cell", 2);
    return whole(row, "cell", 0, size - 1) * columns + whole(column, "cell", 0, columns - 1);
  });

/**
 * @param {unknown} cells
 * @param {Extent} extent
 */
export const readCells = (cells, extent) => readPath(cells, extent).sort((a, b) => a - b);
