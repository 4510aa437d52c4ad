/** Draw the answer over the video, on every frame. */

import { freshPen } from "../../drawing/canvas.js";
import { cornersOf, polygon } from "../../drawing/lattice.js";
import { drawAnswer } from "../../drawing/photo.js";
import { range } from "../../model/board.js";
import { driftBetween, glimpseOf } from "./drift.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Tracker } from "./tracker.js" */

/**
 * @param {HTMLCanvasElement} canvas Laid over the video, and fitted to its box in the same way.
 * @param {Tracker} tracker
 */
export function drawOverlay(canvas, { video, sighting, consensus: { solved } }) {
  const { videoWidth: width, videoHeight: height } = video;
  const pen = freshPen(canvas, width, height);
  if (!sighting) return;
  /** @type {Point[]} */
  const outline = cornersOf(sighting.lattice).map(([x, y]) => [x / width, y / height]);
  const [across, down] = driftBetween(sighting.glimpse, glimpseOf(video, width, height), outline) ?? [0, 0];
  pen.translate(across * width, down * height);
  Object.assign(pen, { strokeStyle: solved ? "#22c37d" : "#ffffffd0", lineWidth: height / 180, lineJoin: "round" });
  pen.stroke(polygon(cornersOf(sighting.lattice)));
  if (!solved) return;
  const { board, solution } = solved;
  drawAnswer(pen, sighting, board, { solution, cells: range(solution.length), trusted: true, written: board.entries });
}
