/** SVG path data for a board's lines, at `CELL` units a cell. */

import { placeOf, range } from "../model/board.js";
import { neighbour, SIDES, STEPS } from "../model/partition.js";

/** @import { Wall } from "../model/partition.js" */

export const CELL = 100;

/** @param {number} size */
export function gridPath(size) {
  const offsets = range(size - 1).map((line) => (line + 1) * CELL);
  return offsets.map((at) => `M${at} 0V${size * CELL}M0 ${at}H${size * CELL}`).join("");
}

/**
 * @param {Wall[]} walls
 * @param {number} size
 */
export function wallsPath(walls, size) {
  const segments = walls.map(([one, other]) => {
    const [row, column] = placeOf(other, size);
    return `M${column * CELL} ${row * CELL}${other === one + 1 ? "v" : "h"}${CELL}`;
  });
  return segments.join("");
}

/**
 * @param {Wall} wall
 * @param {number} size
 * @returns {[number, number]} x and y.
 */
export function wallMiddle(wall, size) {
  const [one, other] = wall.map((cell) => placeOf(cell, size));
  return [((one[1] + other[1] + 1) * CELL) / 2, ((one[0] + other[0] + 1) * CELL) / 2];
}

/**
 * Closed loops just inside an area, so that dashes run on round its corners.
 * @param {number[]} cells
 * @param {number} size
 * @param {number} inset
 */
export function insetPath(cells, size, inset) {
  const segments = new Map(cells.flatMap((cell) => insetSegments(cell, cells, size, inset)));
  let path = "";
  for (const start of segments.keys()) {
    path += `M${start}`;
    for (let at = start, next = segments.get(at); next; at = next, next = segments.get(at)) {
      segments.delete(at);
      path += `L${next}`;
    }
    path += "Z";
  }
  return path;
}

/**
 * The start and end of each of a cell's walls, going clockwise round its area.
 * @param {number} cell
 * @param {number[]} area
 * @param {number} size
 * @param {number} inset
 * @returns {[string, string][]}
 */
function insetSegments(cell, area, size, inset) {
  const [row, column] = placeOf(cell, size);
  const isInside = (/** @type {number | null} */ other) => other !== null && area.includes(other);
  return SIDES.flatMap((side, index) => {
    if (isInside(neighbour(cell, side, size))) return [];
    const [from, to] = [SIDES[(index + 3) % 4], SIDES[(index + 1) % 4]].map((along) => {
      const next = neighbour(cell, along, size);
      const overhang = next === null || !isInside(next) ? -inset : isInside(neighbour(next, side, size)) ? inset : 0;
      const [y, x] = [row, column].map(
        (at, axis) =>
          (at + 0.5) * CELL + STEPS[side][axis] * (CELL / 2 - inset) + STEPS[along][axis] * (CELL / 2 + overhang),
      );
      return `${x} ${y}`;
    });
    return [[from, to]];
  });
}
