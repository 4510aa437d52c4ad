/** Why the frames give no answer, named only once several agree, and then for long enough to be read. */

import { boundsOf, cornersOf } from "../../drawing/lattice.js";
import { hasGlareWithin, isDimWithin } from "./light.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Board } from "../../model/board.js" */
/** @import { Glimpse } from "./drift.js" */
/** @import { Sighting } from "./tracker.js" */

/** @typedef {"dim" | "glare" | "covered" | "far" | "unseen"} Obstacle */

/** @type {Point[]} Where a grid that isn't found is taken to be. */
const MIDDLE = [
  [0.25, 0.25],
  [0.75, 0.75],
];
/** With no grid to go by, a white patch on anything darker may be the page itself. */
const DARKEST_PAPER = 150;
/** Cells read well from this many of the camera's pixels across. */
const CELL_PIXELS = { plain: 32, caged: 60 };
/** A grid that spans this share of the frame can't come much closer. */
const NEAR_SHARE = 0.65;

const JUDGED_MS = 1500;
const LEAST_FRAMES = 3;
const AGREEING_SHARE = 0.7;
const LEAST_SHOWN_MS = 3000;

/**
 * @param {Glimpse} glimpse Of a frame in which no grid was found.
 * @returns {Obstacle}
 */
export function obstacleToFinding(glimpse) {
  if (isDimWithin(glimpse, MIDDLE)) return "dim";
  return hasGlareWithin(glimpse, MIDDLE, { darkestPaper: DARKEST_PAPER }) ? "glare" : "unseen";
}

/**
 * @param {Sighting} sighting
 * @param {Board} board As it was read there.
 * @returns {Obstacle | null}
 */
export function obstacleToReading({ lattice, outline, glimpse }, { size, columns, cages, blocks, doubts }) {
  if (isDimWithin(glimpse, outline)) return "dim";
  const blocked = (blocks?.filter(Boolean).length ?? 0) / (size * columns);
  if (hasGlareWithin(glimpse, outline, { blocked })) return "glare";
  const [pixels, shares] = [cornersOf(lattice), outline].map(boundsOf);
  const isSmall =
    Math.min(pixels.width, pixels.height) / Math.min(size, columns) < CELL_PIXELS[cages || blocks ? "caged" : "plain"];
  if (isSmall && Math.max(shares.width, shares.height) < NEAR_SHARE) return "far";
  return doubts.some((doubt) => doubt.covered) ? "covered" : null;
}

export class Obstacles {
  /** @type {Obstacle | null} */
  shown = null;
  #shownAt = -Infinity;
  /** @type {{ obstacle: Obstacle | null, time: number }[]} */
  #frames = [];

  /**
   * @param {Obstacle | null} obstacle
   * @param {number} time
   */
  add(obstacle, time) {
    const frames = [...this.#frames, { obstacle, time }];
    // The newest frames that span the time to be judged, if they do yet.
    const start = frames.findLastIndex(
      (frame, at) => time - frame.time >= JUDGED_MS && frames.length - at >= LEAST_FRAMES,
    );
    this.#frames = frames.slice(Math.max(0, start));
    if (start < 0 || time - this.#shownAt < LEAST_SHOWN_MS) return;
    const shareOf = (/** @type {Obstacle | null} */ one) =>
      this.#frames.filter((frame) => frame.obstacle === one).length / this.#frames.length;
    const kept = shareOf(this.shown) ? this.shown : null;
    const next = shareOf(obstacle) >= AGREEING_SHARE ? obstacle : kept;
    if (next !== this.shown) [this.shown, this.#shownAt] = [next, time];
  }
}
