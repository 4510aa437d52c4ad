/**
 * With a wall tool, a tap on an edge toggles its wall, and a drag encloses the cells that it crosses.
 * A finger has to rest before it drags, since a swipe is for scrolling.
 */

import { wallMiddle } from "../../drawing/edges.js";
import { between } from "../../drawing/lattice.js";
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
const HOLD_MS = 300;

/**
 * @param {Session} session
 * @param {HTMLElement} grid
 * @param {HTMLElement} pane What is seen of the grid. No stroke runs on beyond it.
 * @param {(stroke: number[]) => void} showStroke
 */
export function followWallGestures(session, grid, pane, showStroke) {
  const { size } = session.board;
  /** @type {{ start: Point, last: Point, cells: number[], held: boolean } | null} */
  let drag = null;
  let timer = 0;

  /** @type {(event: PointerEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    const seen = pane.getBoundingClientRect();
    const x = Math.max(seen.left, Math.min(seen.right, clientX));
    const y = Math.max(seen.top, Math.min(seen.bottom, clientY));
    return [((x - left) / width) * size, ((y - top) / height) * size];
  };
  const clamped = (/** @type {number} */ at) => Math.max(0, Math.min(size - 1, Math.floor(at)));
  const cellAt = (/** @type {Point} */ [x, y]) => clamped(y) * size + clamped(x);

  grid.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (drag?.held) showStroke([]);
    const point = pointOf(event);
    const begins = layerOf(session.tool) && !session.coach.scene && event.isPrimary && event.button === 0;
    drag = begins ? { start: point, last: point, cells: [cellAt(point)], held: event.pointerType === "mouse" } : null;
    if (!drag) return;
    grid.setPointerCapture(event.pointerId);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!drag || drag.held) return;
      drag.held = true;
      showStroke(drag.cells);
    }, HOLD_MS);
  });

  // Unless this stops it, the browser scrolls and cancels the pointer.
  grid.addEventListener("touchmove", (event) => drag?.held && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  grid.addEventListener("contextmenu", (event) => drag && event.preventDefault());

  grid.addEventListener("pointermove", (event) => {
    if (drag && !drag.held && distance(drag.start, pointOf(event)) > WALL_REACH) drag = null;
    if (!drag?.held) return;
    const { last, cells } = drag;
    const count = cells.length;
    drag.last = pointOf(event);
    // A quick finger skips cells between events, and a loose one clips corners.
    const steps = Math.ceil(4 * distance(last, drag.last));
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
    if (isStroke(gesture)) {
      session.edit(enclose(session.board, layer, gesture.cells));
      // The clue that comes next is this cage's, however large it is.
      session.typing = { text: "", at: 0, before: session.board };
    } else if (wall) toggleWall(session, wall);
    showStroke([]);
  });

  grid.addEventListener("pointercancel", () => {
    if (drag?.held) showStroke([]);
    drag = null;
  });
}

/** @type {(one: Point, other: Point) => number} */
const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/**
 * A tap on a wall may slip into the next cell, and is still a tap.
 * @param {{ start: Point, last: Point, cells: number[] }} drag
 */
const isStroke = ({ start, last, cells }) => cells.length > 2 || (cells.length === 2 && distance(start, last) > 0.45);

/**
 * @param {Point} point
 * @param {number} size
 */
function wallNear([x, y], size) {
  return innerWalls(size).find((wall) => {
    const [wallX, wallY] = wallMiddle(wall, size);
    return Math.hypot(wallX - x, wallY - y) < WALL_REACH;
  });
}
