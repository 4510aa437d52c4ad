/** Where walls and the sides of cells lie. The unit is a cell. */

import { placeOf } from "../model/board.js";
import { neighbour, SIDES, STEPS } from "../model/partition.js";

/** @import { Extent } from "../model/board.js" */
/** @import { Wall } from "../model/partition.js" */
/** @import { Point } from "./lattice.js" */

/**
 * @param {Wall} wall
 * @param {number} columns
 * @returns {Point[]}
 */
export function wallEnds([one, other], columns) {
  const [y, x] = placeOf(other, columns);
  return [[x, y], other === one + 1 ? [x, y + 1] : [x + 1, y]];
}

/**
 * @param {Wall} wall
 * @param {number} columns
 * @returns {Point}
 */
export function wallMiddle(wall, columns) {
  const [from, to] = wallEnds(wall, columns);
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}

/**
 * The ends of each side that faces out of an area, `inset` inside it.
 * @param {number[]} area
 * @param {Extent} extent
 * @param {number} inset
 * @returns {Point[][]}
 */
export function outerSides(area, extent, inset) {
  return area.flatMap((cell) => {
    const [row, column] = placeOf(cell, extent.columns);
    const reach = SIDES.map((side) => (area.includes(neighbour(cell, side, extent) ?? -1) ? 0.5 : 0.5 - inset));
    /** @type {(...sides: number[]) => Point} */
    const corner = (...sides) => {
      const shift = (/** @type {number} */ axis) =>
        sides.reduce((sum, at) => sum + STEPS[SIDES[at]][axis] * reach[at], 0);
      return [column + 0.5 + shift(1), row + 0.5 + shift(0)];
    };
    return SIDES.flatMap((side, at) =>
      area.includes(neighbour(cell, side, extent) ?? -1) ? [] : [[corner(at, (at + 3) % 4), corner(at, (at + 1) % 4)]],
    );
  });
}
