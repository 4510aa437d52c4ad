/** Where the small digits lie in a cell. */

import { placeOf } from "../model/board.js";
import { figureOf, hasCornerClues } from "../model/figure.js";
import { CELL } from "./figure-svg.js";

/** @import { Board } from "../model/board.js" */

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
  const columns = Math.min(
    places,
    Math.max(caged ? 3 : 2, Math.ceil(Math.sqrt(caged || footed ? 1.5 * places : places))),
  );
  const [top, edge] = caged ? [30, 11] : [6, 6];
  const [width, height] = [
    (CELL - 2 * edge) / columns,
    (CELL - top - (footed ? 28 : edge)) / Math.ceil(places / columns),
  ];
  const longest = Math.max(...marks.map((value) => alphabet[value - 1].length));
  const fontSize = Math.min(size > 9 ? 36 : 27, height * 1.05, (width * 1.4) / longest);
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
