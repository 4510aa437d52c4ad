/** With a wall tool, a tap on an edge toggles its wall, and a drag encloses the cells that it crosses. */

import { between } from "../../drawing/lattice.js";
import { CELL, wallMiddle } from "../../drawing/outlines.js";
import { range } from "../../model/board.js";
import { enclose } from "../../model/edits.js";
import { innerWalls, neighbour, SIDES } from "../../model/partition.js";
import { toggleWall } from "./actions.js";
import { layerOf } from "./tools.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Session } from "./session.js" */

// Both in cells.
const WALL_REACH = 0.27;
const CELL_CORE = 0.36;

/**
 * @param {Session} session
 * @param {HTMLElement} grid
 * @param {(stroke: number[]) => void} showStroke
 */
export function followWallGestures(session, grid, showStroke) {
  const { size } = session.board;
  /** @type {{ start: Point, last: Point, cells: number[] } | null} */
  let drag = null;

  /** @type {(event: PointerEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return [((clientX - left) / width) * size, ((clientY - top) / height) * size];
  };
  const clamped = (/** @type {number} */ at) => Math.max(0, Math.min(size - 1, Math.floor(at)));
  const cellAt = (/** @type {Point} */ [x, y]) => clamped(y) * size + clamped(x);

  grid.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    const begins = layerOf(session.tool) && !session.coach.scene && event.isPrimary && event.button === 0;
    drag = begins ? { start: point, last: point, cells: [cellAt(point)] } : null;
    if (drag) grid.setPointerCapture(event.pointerId);
  });

  grid.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const { last, cells } = drag;
    const count = cells.length;
    drag.last = pointOf(event);
    // A quick finger skips cells between events, and a loose one clips corners.
    const steps = Math.ceil(4 * Math.hypot(drag.last[0] - last[0], drag.last[1] - last[1]));
    for (const step of range(steps)) {
      const point = between(last, drag.last, (step + 1) / steps);
      const cell = cellAt(point);
      const touches = SIDES.some((side) => cells.includes(neighbour(cell, side, size) ?? -1));
      const inCore = point.every((at) => Math.abs(at - clamped(at) - 0.5) < CELL_CORE);
      if (inCore && touches && !cells.includes(cell)) cells.push(cell);
    }
    if (cells.length > count && isStroke(drag)) showStroke(cells);
  });

  grid.addEventListener("pointerup", () => {
    const layer = layerOf(session.tool);
    const gesture = drag;
    drag = null;
    if (!gesture || !layer) return;
    const wall = wallNear(gesture.start, size);
    session.select(gesture.cells[0]);
    if (isStroke(gesture)) session.edit(enclose(session.board, layer, gesture.cells));
    else if (wall) toggleWall(session, wall);
    showStroke([]);
  });

  grid.addEventListener("pointercancel", () => {
    drag = null;
    showStroke([]);
  });
}

/**
 * A tap on a wall may slip into the next cell, and is still a tap.
 * @param {{ start: Point, last: Point, cells: number[] }} drag
 */
const isStroke = ({ start, last, cells }) =>
  cells.length > 2 || (cells.length === 2 && Math.hypot(last[0] - start[0], last[1] - start[1]) > 0.45);

/**
 * @param {Point} point
 * @param {number} size
 */
function wallNear([x, y], size) {
  return innerWalls(size).find((wall) => {
    const [wallX, wallY] = wallMiddle(wall, size);
    return Math.hypot(wallX / CELL - x, wallY / CELL - y) < WALL_REACH;
  });
}
