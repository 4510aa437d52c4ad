/** Where the small digits lie in a cell. */

import { placeOf } from "../model/board.js";
import { figureOf, hasCornerClues } from "../model/figure.js";
import { CELL } from "./figure-svg.js";

/** @import { Board } from "../model/board.js" */

/**
 * The width in pixels at which even a cell that is full of marks reads.
 * @param {Board} board
 */
export const readableWidth = ({ size }) => size * (size > 9 ? 72 : 56);

/**
 * Each mark has its own place where there is room. In a cage or on a large board, those present share the cell.
 * @param {Board} board
 * @param {number} cell
 * @param {number[]} marks
 */
export function markPlaces(board, cell, marks) {
  const { size, alphabet } = board;
  const [caged, footed] = [hasCornerClues(board), hasLabelAtFoot(board, cell)];
  const packed = caged || footed || size > 9;
  const places = packed ? marks.length : size;
  const [top, edge] = caged ? [30, 11] : [6, 6];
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

/**
 * @param {Board} board
 * @param {number} cell
 */
function hasLabelAtFoot(board, cell) {
  const [row, column] = placeOf(cell, board.size);
  const isAtFoot = (/** @type {number[]} */ [x, y]) => Math.floor(x) === column && y > row + 0.7 && y < row + 1;
  return figureOf(board)?.primitives.some((each) => each[0] === "label" && isAtFoot(each[2])) ?? false;
}
