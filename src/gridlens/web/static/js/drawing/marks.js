/** Where the small digits lie in a cell. */

import { digitCount, placeOf } from "../model/board.js";
import { figureOf, hasCornerClues } from "../model/figure.js";
import { CELL } from "./figure-svg.js";

/** @import { Board } from "../model/board.js" */

/**
 * The width in pixels at which even a cell that is full of marks reads.
 * @param {Board} board
 */
export function readableWidth({ size, columns, alphabet }) {
  const side = Math.max(size, columns);
  return side * (alphabet.length > 9 ? 72 : side > 9 ? 40 : 56);
}

/**
 * Each mark has its own place where there is room. In a cage or on a large board, those present share the cell.
 * @param {Board} board
 * @param {number} cell
 * @param {number[]} marks
 */
export function markPlaces(board, cell, marks) {
  const { alphabet } = board;
  const [size, figure] = [digitCount(board), figureOf(board)];
  const [caged, footed] = [hasCornerClues(board), figure?.footed.includes(cell)];
  const packed = caged || footed || size > 9;
  const places = packed ? marks.length : size;
  const [top, edge] = caged ? [30, 11] : [6, 6].map((gap) => gap + CELL * (figure?.digits.inset ?? 0));
  const longest = Math.max(...marks.map((value) => alphabet[value - 1].length));
  const layoutOf = (/** @type {number} */ columns) => {
    const width = (CELL - 2 * edge) / columns;
    const height = (CELL - top - (footed ? 28 : edge)) / Math.ceil(places / columns);
    return { columns, width, height, fontSize: Math.min(size > 9 ? 36 : 27, height * 1.05, (width * 1.4) / longest) };
  };
  const squarest = Math.min(
    places,
    Math.max(caged ? 3 : 2, Math.ceil(Math.sqrt((caged || footed ? 1.5 : 1) * places))),
  );
  // Numbers of two digits may be larger in fewer columns.
  const [usual, narrower] = [squarest, Math.max(1, squarest - 1)].map(layoutOf);
  const { columns, width, height, fontSize } = longest > 1 && narrower.fontSize > usual.fontSize ? narrower : usual;
  return marks.map((value, index) => {
    const [row, column] = placeOf(packed ? index : value - 1, columns);
    return { value, across: edge + (column + 0.5) * width, down: top + (row + 0.5) * height, fontSize };
  });
}
