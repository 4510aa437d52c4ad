/** The answer over the video: drawn for each reply, and slid along with the page in between. */

import { freshPen } from "../../drawing/canvas.js";
import { cornersOf, polygon } from "../../drawing/lattice.js";
import { drawAnswer } from "../../drawing/photo.js";
import { range } from "../../model/board.js";
import { h } from "../../ui/dom.js";
import { driftBetween, glimpseOf } from "./drift.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Solved } from "./consensus.js" */
/** @import { Sighting, Tracker } from "./tracker.js" */

export class Overlay {
  /** Laid over the video, and fitted to its box in the same way. */
  canvas = h("canvas", { "aria-hidden": "true" });
  /** @type {{ sighting?: Sighting | null, solved?: Solved | null }} */
  #drawn = {};

  /** @param {Tracker} tracker */
  follow({ video, sighting, consensus: { solved } }) {
    const { videoWidth: width, videoHeight: height } = video;
    if (sighting !== this.#drawn.sighting || solved !== this.#drawn.solved) {
      this.#drawn = { sighting, solved };
      const pen = freshPen(this.canvas, width, height);
      if (sighting) draw(pen, sighting, solved);
    }
    if (!sighting) return;
    /** @type {Point[]} */
    const outline = cornersOf(sighting.lattice).map(([x, y]) => [x / width, y / height]);
    const [across, down] = driftBetween(sighting.glimpse, glimpseOf(video, width, height), outline) ?? [0, 0];
    const scale = Math.min(video.clientWidth / width, video.clientHeight / height);
    this.canvas.style.translate = `${across * width * scale}px ${down * height * scale}px`;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sighting} sighting
 * @param {Solved | null} solved
 */
function draw(pen, sighting, solved) {
  pen.strokeStyle = solved ? "#22c37d" : "#ffffffd0";
  pen.lineWidth = pen.canvas.height / 180;
  pen.lineJoin = "round";
  pen.stroke(polygon(cornersOf(sighting.lattice)));
  if (!solved) return;
  const { board, solution } = solved;
  drawAnswer(pen, sighting, board, { solution, cells: range(solution.length), trusted: true, written: board.entries });
}
