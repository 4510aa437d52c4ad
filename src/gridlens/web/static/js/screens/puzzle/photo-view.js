/** The photo, upright and close around the grid, with the revealed answer drawn in. */

import { freshPen } from "../../drawing/canvas.js";
import { boundsOf, cellOutline, cornersOf, frameAt, quarterTurns } from "../../drawing/lattice.js";
import { drawAnswer } from "../../drawing/photo.js";
import { ringOf } from "../../drawing/view.js";
import { range } from "../../model/board.js";
import { accusedCells } from "../../model/help.js";
import { h } from "../../ui/dom.js";
import { doubtfulCells, doubtRings, pointedCells } from "./look.js";

/** @import { Ring } from "../../drawing/board-svg.js" */
/** @import { Photo } from "../../drawing/photo.js" */
/** @import { Zoom } from "../../ui/zoom.js" */
/** @import { Session } from "./session.js" */

const SIDE = 1100;
const SURROUND = 1.1;

/**
 * @param {Session} session
 * @param {Photo} photo
 * @param {Zoom} zoom
 */
export function photoView(session, photo, zoom) {
  const canvas = h("canvas", { role: "img", "aria-label": "The photo" });
  const pen = freshPen(canvas, SIDE, SIDE);
  const view = viewOf(photo, ringOf(session.board));
  const outlines = range(session.board.givens.length).map((cell) => cellOutline(photo.lattice, cell));
  pen.setTransform(view);
  pen.lineWidth = 5 / Math.hypot(view.a, view.b);
  pen.lineJoin = "round";

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const scale = SIDE / canvas.clientWidth;
    const cell = outlines.findIndex((outline) => pen.isPointInPath(outline, offsetX * scale, offsetY * scale));
    if (cell >= 0) session.select(cell);
  });

  session.watch(() => {
    const { board, answer, selected, verdict, coach } = session;
    /** @type {(paths: Path2D[], colour: string) => void} */
    const paint = (paths, colour) => {
      Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}2e` });
      for (const path of paths) {
        pen.fill(path);
        pen.stroke(path);
      }
    };
    /** @type {(cells: number[], colour: string) => void} */
    const mark = (cells, colour) =>
      paint(
        cells.map((cell) => outlines[cell]),
        colour,
      );
    if (!photo.image.width) return;
    pen.clearRect(-1e5, -1e5, 2e5, 2e5);
    pen.drawImage(photo.image, 0, 0);
    mark(pointedCells(session), "#7c3aed");
    mark(doubtfulCells(session), "#f08c00");
    paint(
      doubtRings(board).map((ring) => ringOutline(photo, ring)),
      "#f08c00",
    );
    mark(verdict?.clashes.flatMap((clash) => clash.cells) ?? [], "#e0263a");
    mark(selected === null || coach.scene ? [] : [selected], "#2f6bf0");
    // A digit that was changed here is not the one on the paper, which may be right.
    const onPaper = accusedCells(coach.help).filter((cell) => [0, board.entries[cell]].includes(session.written[cell]));
    mark(onPaper, "#e0263a");
    if (answer && !coach.scene) drawAnswer(pen, photo, board, answer);
  });
  const corners = cornersOf(photo.lattice).map(([x, y]) => view.transformPoint({ x, y }));
  return h("div", { class: "photo" }, zoom.pane(canvas, boundsOf(corners.map(({ x, y }) => [x / SIDE, y / SIDE]))));
}

/**
 * @param {Photo} photo
 * @param {Ring} ring
 */
function ringOutline({ lattice }, { row, column, radius }) {
  const [circle, outline] = [new Path2D(), new Path2D()];
  circle.arc(0, 0, radius, 0, 2 * Math.PI);
  outline.addPath(circle, frameAt(lattice, row + 0.5, column + 0.5));
  return outline;
}

/**
 * A square about the grid and the clues round it, kept within the picture where it can be.
 * @param {Photo} photo
 * @param {number} ring
 */
function viewOf({ image, lattice }, ring) {
  const { left, top, width, height } = boundsOf(cornersOf(lattice, ring));
  const span = Math.max(width, height, Math.min(Math.max(width, height) * SURROUND, image.width, image.height));
  /** @type {(middle: number, room: number) => number} */
  const within = (middle, room) => (span > room ? room / 2 : Math.max(span / 2, Math.min(room - span / 2, middle)));
  return new DOMMatrix()
    .translate(SIDE / 2, SIDE / 2)
    .rotate(-90 * quarterTurns(lattice))
    .scale(SIDE / span)
    .translate(-within(left + width / 2, image.width), -within(top + height / 2, image.height));
}
