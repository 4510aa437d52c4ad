/** Taps and drags on the board, while editing. A finger has to rest before it drags, since a swipe is for scrolling. */

import { between } from "../../drawing/lattice.js";
import { range } from "../../model/board.js";
import { neighbour, SIDES } from "../../model/partition.js";
import { onStroke, onTap, takesStrokes, WALL_REACH } from "./taps.js";
import { writesDigits } from "./tools.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Session } from "./session.js" */

/** In cells. */
const CELL_CORE = 0.36;
const HOLD_MS = 300;

/**
 * @param {Session} session
 * @param {HTMLElement} sheet The board with its margins.
 * @param {HTMLElement} grid
 * @param {HTMLElement} pane What is seen of the grid. No stroke runs on beyond it.
 * @param {(stroke: number[]) => void} showStroke
 */
export function followGestures(session, sheet, grid, pane, showStroke) {
  const { size, columns } = session.board;
  /** @type {{ start: Point, last: Point, cells: number[], held: boolean } | null} */
  let drag = null;
  let timer = 0;

  /** @type {(event: PointerEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    const seen = pane.getBoundingClientRect();
    const x = Math.max(seen.left, Math.min(seen.right, clientX));
    const y = Math.max(seen.top, Math.min(seen.bottom, clientY));
    return [((x - left) / width) * columns, ((y - top) / height) * size];
  };
  /** @type {(at: number, axis: number) => number} */
  const clamped = (at, axis) => Math.max(0, Math.min((axis ? size : columns) - 1, Math.floor(at)));
  const cellAt = (/** @type {Point} */ [x, y]) => clamped(y, 1) * columns + clamped(x, 0);

  sheet.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (drag?.held) showStroke([]);
    const point = pointOf(event);
    const begins = !writesDigits(session.tool) && !session.coach.scene && event.isPrimary && event.button === 0;
    const held = event.pointerType === "mouse" && takesStrokes(session);
    drag = begins ? { start: point, last: point, cells: [cellAt(point)], held } : null;
    if (!drag) return;
    sheet.setPointerCapture(event.pointerId);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!drag || drag.held || !takesStrokes(session)) return;
      drag.held = true;
      showStroke(drag.cells);
    }, HOLD_MS);
  });

  // Unless this stops it, the browser scrolls and cancels the pointer.
  sheet.addEventListener("touchmove", (event) => drag?.held && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  sheet.addEventListener("contextmenu", (event) => drag && event.preventDefault());

  sheet.addEventListener("pointermove", (event) => {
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
      // A rule's line may pass through a corner, but an area is joined by edges.
      const touches = session.pen || SIDES.some((side) => cells.includes(neighbour(cell, side, session.board) ?? -1));
      const inCore = point.every((at, axis) => Math.abs(at - clamped(at, axis) - 0.5) < CELL_CORE);
      if (inCore && touches && !cells.includes(cell)) cells.push(cell);
    }
    if (cells.length > count && isStroke(drag)) showStroke(cells);
  });

  sheet.addEventListener("pointerup", () => {
    const gesture = drag;
    drag = null;
    if (!gesture) return;
    if (isStroke(gesture)) onStroke(session, gesture.cells);
    else onTap(session, gesture.start, gesture.cells[0]);
    showStroke([]);
  });

  sheet.addEventListener("pointercancel", () => {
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
