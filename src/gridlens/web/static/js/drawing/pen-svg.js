/** The places where a rule can be put, and the one that is being drawn. */

import { cellCount, placeOf, range } from "../model/board.js";
import { innerWalls } from "../model/partition.js";
import { aimedPen, isDrawn, isOutside, penFor } from "../model/rules.js";
import { svg } from "../ui/dom.js";
import { wallMiddle } from "./edges.js";
import { CELL, pathOf } from "./figure-svg.js";

/** @import { Board } from "../model/board.js" */
/** @import { Pen } from "../model/rules.js" */
/** @import { Point } from "./lattice.js" */

/** From a cell's middle to that of a clue outside it. */
const OUTSIDE = 0.95;

/**
 * A dot for each free place that takes the pen's rule.
 * @param {Board} board
 * @param {Pen} pen
 */
export function drawPlaces(board, { sort }) {
  const { size, columns } = board;
  const rules = isDrawn(sort) ? [] : board.rules.filter(({ rule }) => rule === sort.name);
  const taken = rules.map((rule) => placeOfPen(board, penFor(board, sort, rule)));
  const isFree = (/** @type {Point} */ [x, y]) => taken.every((at) => Math.hypot(at[0] - x, at[1] - y) > 0.2);
  /** @type {Point[]} */
  let places = [];
  if (sort.placement === "pair") {
    const isOpen = (/** @type {number[]} */ [one, other]) =>
      aimedPen(board, sort, one, other === one + 1 ? [0, 1] : [1, 0]);
    places = innerWalls(board).flatMap((wall) => (isOpen(wall) ? [wallMiddle(wall, columns)] : []));
  } else if (sort.placement === "corner") {
    const cells = range(cellCount(board)).filter((cell) => aimedPen(board, sort, cell, [1, 1]));
    places = cells.map((cell) => middleOf([cell, cell + columns + 1], columns));
  } else if (isOutside(sort)) {
    const ends = [0.5 - OUTSIDE, size - 0.5 + OUTSIDE];
    const along = [...range(size).map((at) => at + 0.5), ...(sort.placement === "diagonal" ? ends : [])];
    places = along.flatMap((at) =>
      ends.flatMap(
        (end) =>
          /** @type {Point[]} */ ([
            [at, end],
            [end, at],
          ]),
      ),
    );
  }
  return svg("path", { class: "handles", d: pathOf(places.filter(isFree).map((place) => [place, place])) });
}

/**
 * @param {Board} board
 * @param {Pen} pen
 */
export function drawPen(board, pen) {
  const [{ sort }, [cells]] = [pen, pen.lists];
  if (!cells.length) return [];
  /** @type {(at: Point, radius: number) => SVGElement} */
  const ring = ([x, y], radius) => svg("circle", { class: "pen", cx: x * CELL, cy: y * CELL, r: radius * CELL });
  const points = cells.map((cell) => middleOf([cell], board.columns));
  if (sort.placement === "line") return [svg("path", { class: "pen", d: pathOf([points]) }), ring(points[0], 0.12)];
  return isDrawn(sort) ? [] : [ring(placeOfPen(board, pen), isOutside(sort) ? 0.38 : 0.27)];
}

/**
 * @param {Board} board
 * @param {Pen} pen
 * @returns {Point}
 */
export function placeOfPen({ columns }, { sort, lists: [cells], step }) {
  if (!isOutside(sort)) return middleOf(cells, columns);
  const [x, y] = middleOf(cells.slice(0, 1), columns);
  return [x - OUTSIDE * step[1], y - OUTSIDE * step[0]];
}

/**
 * @param {number[]} cells
 * @param {number} columns
 * @returns {Point}
 */
function middleOf(cells, columns) {
  const mean = (/** @type {number} */ axis) =>
    cells.reduce((sum, cell) => sum + placeOf(cell, columns)[axis], 0) / cells.length + 0.5;
  return [mean(1), mean(0)];
}
