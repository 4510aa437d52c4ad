/** The answer over the video: drawn for each reply, and slid along with the page in between. */

import { freshPen } from "../../drawing/canvas.js";
import { cornersOf, polygon } from "../../drawing/lattice.js";
import { drawAnswer } from "../../drawing/photo.js";
import { range } from "../../model/board.js";
import { h } from "../../ui/dom.js";
import { driftBetween, glimpseOf } from "./drift.js";

/** @import { Solved } from "./consensus.js" */
/** @import { Sighting, Tracker } from "./tracker.js" */

/** The most of the page's time that the overlay may take. On a slow device it skips frames, so that replies don't wait. */
const TIME_SHARE = 0.5;

export class Overlay {
  /** Laid over the video, and fitted to its box in the same way. */
  canvas = h("canvas", { "aria-hidden": "true" });
  /** @type {{ sighting?: Sighting | null, solved?: Solved | null }} */
  #drawn = {};
  #restingUntil = 0;

  /** @param {Tracker} tracker */
  follow({ video, sighting, consensus: { solved } }) {
    const start = performance.now();
    if (sighting && start < this.#restingUntil) return;
    const { videoWidth: width, videoHeight: height } = video;
    const fit = Math.min(video.clientWidth / width, video.clientHeight / height);
    if (sighting !== this.#drawn.sighting || solved !== this.#drawn.solved) {
      this.#drawn = { sighting, solved };
      // Pixels that the screen can't show would only cost time.
      const scale = Math.min(1, fit * devicePixelRatio) || 1;
      const pen = freshPen(this.canvas, width * scale, height * scale);
      pen.scale(scale, scale);
      pen.lineWidth = height / 180;
      if (sighting) draw(pen, sighting, solved);
    }
    if (!sighting) return;
    const [across, down] = driftBetween(sighting.glimpse, glimpseOf(video, width, height), sighting.outline) ?? [0, 0];
    this.canvas.style.translate = `${across * width * fit}px ${down * height * fit}px`;
    this.#restingUntil = start + (performance.now() - start) / TIME_SHARE;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sighting} sighting
 * @param {Solved | null} solved
 */
function draw(pen, sighting, solved) {
  pen.lineJoin = "round";
  if (!solved) {
    pen.strokeStyle = "#ffffffd0";
    pen.stroke(polygon(cornersOf(sighting.lattice)));
  }
  pen.strokeStyle = "#22c37d";
  for (const { board, solution, ...place } of [...sighting.others, ...(solved ? [{ ...sighting, ...solved }] : [])]) {
    pen.stroke(polygon(cornersOf(place.lattice)));
    drawAnswer(pen, place, board, { solution, cells: range(solution.length), trusted: true, written: board.entries });
  }
}
