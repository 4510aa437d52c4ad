/** How far the page has slid since a frame was sent, so that the answer keeps up between replies. */

import { boundsOf } from "../../drawing/lattice.js";
import { Failure } from "../../model/failure.js";

/** @import { Point } from "../../drawing/lattice.js" */

/** @typedef {{ shades: Uint8ClampedArray, width: number, height: number }} Glimpse A tiny grey copy of a frame. */

const GLIMPSE_SIDE = 128;
const REACH = 8;
const STRIDE = 3;

/** @type {OffscreenCanvasRenderingContext2D | null} */
let pen = null;

/**
 * @param {CanvasImageSource} frame
 * @param {number} width
 * @param {number} height
 * @returns {Glimpse}
 */
export function glimpseOf(frame, width, height) {
  const [wide, tall] = [width, height].map((side) => Math.round((side * GLIMPSE_SIDE) / Math.max(width, height)));
  // Left to itself, Chrome moves a canvas that is read off the GPU, and must then fetch each whole frame from there.
  pen ??= new OffscreenCanvas(GLIMPSE_SIDE, GLIMPSE_SIDE).getContext("2d", { willReadFrequently: false });
  if (!pen) throw new Failure("The browser has no memory left for pictures. Close some tabs and try again.", true);
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(frame, 0, 0, wide, tall);
  const { data } = pen.getImageData(0, 0, wide, tall);
  const shades = new Uint8ClampedArray(wide * tall);
  for (let at = 0; at < shades.length; at++) shades[at] = data[at * 4 + 1];
  return { shades, width: wide, height: tall };
}

/**
 * @param {Glimpse} from
 * @param {Glimpse} to
 * @param {Point[]} outline The part of `from` to follow, so that a still background does not hold it back.
 * @returns {Point | null} Both it and the outline are in shares of the width and height. Null if no slide explains the change.
 */
export function driftBetween(from, to, outline) {
  const { width, height } = from;
  if (to.width !== width || to.height !== height) return null;
  const box = boundsOf(outline.map(([x, y]) => [x * width, y * height]));
  const [left, top] = [box.left, box.top].map((edge) => Math.max(REACH, Math.floor(edge) - 2));
  const right = Math.min(width - REACH, box.left + box.width + 2);
  const bottom = Math.min(height - REACH, box.top + box.height + 2);
  /** @type {(across: number, down: number) => number} */
  const mismatch = (across, down) => {
    let total = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left + (y % STRIDE); at < y * width + right; at += STRIDE) {
        total += (from.shades[at] - to.shades[at + down * width + across]) ** 2;
      }
    }
    return total;
  };
  let best = { x: 0, y: 0, cost: mismatch(0, 0) };
  for (let y = 1 - REACH; y < REACH; y++) {
    for (let x = 1 - REACH; x < REACH; x++) {
      const cost = mismatch(x, y);
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  const { x, y, cost } = best;
  if (Math.max(Math.abs(x), Math.abs(y)) === REACH - 1) return null;
  /** @type {(before: number, after: number) => number} The low point of a parabola through three costs. */
  const fraction = (before, after) => (cost ? (before - after) / (2 * (before + after - 2 * cost)) || 0 : 0);
  return [
    (x + fraction(mismatch(x - 1, y), mismatch(x + 1, y))) / width,
    (y + fraction(mismatch(x, y - 1), mismatch(x, y + 1))) / height,
  ];
}
