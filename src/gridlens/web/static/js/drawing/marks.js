/** Where the small digits lie in a cell. */

import { placeOf } from "../model/board.js";
import { CELL } from "./outlines.js";

/** @import { Board } from "../model/board.js" */

/**
 * Each mark has its own place where there is room. In a cage or on a large board, those present share the cell.
 * @param {Board} board
 * @param {number[]} marks
 */
export function markPlaces({ size, cages, alphabet }, marks) {
  const packed = cages || size > 9;
  const places = packed ? marks.length : size;
  const columns = Math.min(places, Math.max(cages ? 3 : 2, Math.ceil(Math.sqrt(cages ? 1.5 * places : places))));
  const [top, edge] = cages ? [30, 11] : [6, 6];
  const [width, height] = [(CELL - 2 * edge) / columns, (CELL - top - edge) / Math.ceil(places / columns)];
  const longest = Math.max(...marks.map((value) => alphabet[value - 1].length));
  const fontSize = Math.min(size > 9 ? 36 : 27, height * 1.05, (width * 1.4) / longest);
  return marks.map((value, index) => {
    const [row, column] = placeOf(packed ? index : value - 1, columns);
    return { value, across: edge + (column + 0.5) * width, down: top + (row + 0.5) * height, fontSize };
  });
}
