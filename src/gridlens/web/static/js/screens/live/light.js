/** What is wrong with the light, judged from a glimpse of the frame. */

import { boundsOf } from "../../drawing/lattice.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Glimpse } from "./drift.js" */

/** Below this, even the brightest part of a frame is too dim to read. */
const DIM_SHADE = 50;
const GLARE_SHADE = 240;
/** On paper that is nearly as white, as on a screen, glare can't be told from an empty cell. */
const GLARE_OVER_PAPER = 35;
/** A sixth of a 9×9's cell is enough to hide a digit. */
const LEAST_GLARE_SHARE = 0.002;

/**
 * @param {Glimpse} glimpse
 * @param {Point[]} outline In shares of the width and height, as in each function here.
 * @returns The shade that a given share of what lies within the outline is no lighter than.
 */
function shadesWithin({ shades, width, height }, outline) {
  const box = boundsOf(outline.map(([x, y]) => [x * width, y * height]));
  const inside = shades.filter((_, at) => {
    const [x, y] = [(at % width) - box.left, Math.floor(at / width) - box.top];
    return x >= 0 && x <= box.width && y >= 0 && y <= box.height;
  });
  inside.sort();
  return (/** @type {number} */ share) => inside[Math.floor(share * inside.length)];
}

/** @type {(glimpse: Glimpse, point: Point) => number} */
export const shadeAt = ({ shades, width, height }, [x, y]) =>
  shades[Math.floor(y * height) * width + Math.floor(x * width)];

/** @type {(glimpse: Glimpse, outline: Point[]) => boolean} */
export const isDimWithin = (glimpse, outline) => shadesWithin(glimpse, outline)(0.99) < DIM_SHADE;

/**
 * Whether a patch is burnt out, on paper that is not.
 * @param {Glimpse} glimpse
 * @param {Point[]} outline
 * @param {{ darkestPaper?: number, blocked?: number }} paper The second is the share that dark blocks take.
 */
export function hasGlareWithin(glimpse, outline, { darkestPaper = 0, blocked = 0 }) {
  const shadeOf = shadesWithin(glimpse, outline);
  // Lines and digits darken about half of a glimpse's pixels.
  const [paper, brightest] = [0.65 + 0.35 * blocked, 1 - LEAST_GLARE_SHARE].map(shadeOf);
  return paper >= darkestPaper && brightest >= Math.max(GLARE_SHADE, paper + GLARE_OVER_PAPER);
}
