/** The user's outline on a picture that can be turned. Points run from 0 to 1 across the picture as it is shown. */

import { boundsOf } from "../../drawing/lattice.js";

/** @import { Point } from "../../drawing/lattice.js" */

/** @typedef {"corners" | "crop"} Mode */

/**
 * @typedef {object} Outline
 * @property {Point[]} points Clockwise from the top left.
 * @property {number} turns Quarter turns clockwise.
 * @property {Mode} mode A crop stays a rectangle.
 */

/**
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function rectangleAround(points) {
  const { left, top, width, height } = boundsOf(points);
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/**
 * @param {Point} point
 * @returns {Point}
 */
export const clamped = ([x, y]) => [Math.max(0, Math.min(1, x)), Math.max(0, Math.min(1, y))];

/**
 * @param {Outline} outline
 * @param {number} corner
 * @param {Point} to
 * @returns {Outline}
 */
export function withCorner(outline, corner, to) {
  const [x, y] = clamped(to);
  const points = outline.points.with(corner, [x, y]);
  if (outline.mode === "crop") {
    const [level, plumb] = [corner ^ 1, 3 - corner];
    points[level] = [points[level][0], y];
    points[plumb] = [x, points[plumb][1]];
  }
  return { ...outline, points };
}

/**
 * Turn the picture a quarter clockwise. The outline stays on the same spots.
 * @param {Outline} outline
 * @returns {Outline}
 */
export function turned(outline) {
  /** @type {Point[]} */
  const points = outline.points.map(([x, y]) => [1 - y, x]);
  return { ...outline, points: [points[3], ...points.slice(0, 3)], turns: (outline.turns + 1) % 4 };
}

/**
 * @param {Outline} outline
 * @param {number} width
 * @param {number} height
 * @returns {Point[]} In pixels of the picture before it was turned.
 */
export function inPicture({ points, turns }, width, height) {
  let back = points;
  for (let turn = 0; turn < turns; turn++) back = back.map(([x, y]) => [y, 1 - x]);
  return back.map(([x, y]) => [Math.round(x * width), Math.round(y * height)]);
}

/**
 * Whether the points go round a shape with no dent and no crossing.
 * @param {Point[]} points
 */
export function enclosesBoard(points) {
  const bends = points.map(([x, y], index) => {
    const [next, after] = [points[(index + 1) % 4], points[(index + 2) % 4]];
    return (next[0] - x) * (after[1] - next[1]) - (next[1] - y) * (after[0] - next[0]);
  });
  return bends.every((bend) => bend > 1e-3) || bends.every((bend) => bend < -1e-3);
}

/**
 * The transform from a picture's pixels to those of the same picture turned.
 * @param {{ width: number, height: number }} picture
 * @param {number} turns
 */
export function turning({ width, height }, turns) {
  const [wide, tall] = turns % 2 ? [height, width] : [width, height];
  const matrix = new DOMMatrix().translate(wide / 2, tall / 2).rotate(90 * turns);
  return { matrix: matrix.translate(-width / 2, -height / 2), width: wide, height: tall };
}
