/** Cut the outlined rectangle out of a picture. */

import { blobOf, newCanvas } from "../../drawing/canvas.js";
import { boundsOf } from "../../drawing/lattice.js";
import { turning } from "./outline.js";

/** @import { Source } from "../../formats/saved.js" */
/** @import { Outline } from "./outline.js" */

const READING_SIDE = 2400;

/**
 * @param {Source} source Its own pixels are used where the browser can decode them, as they beat the preview's.
 * @param {HTMLImageElement} preview
 * @param {Outline} outline
 */
export async function cropped({ input }, preview, { points, turns }) {
  const original = typeof input === "string" ? null : await createImageBitmap(new Blob([input])).catch(() => null);
  const picture = original ?? preview;
  const { matrix, width, height } = turning(picture, turns);
  const box = boundsOf(points.map(([x, y]) => [x * width, y * height]));
  const scale = Math.min(1, READING_SIDE / Math.max(box.width, box.height));
  const pen = newCanvas(box.width * scale, box.height * scale);
  pen.setTransform(new DOMMatrix().scale(scale).translate(-box.left, -box.top).multiply(matrix));
  pen.drawImage(picture, 0, 0);
  original?.close();
  return blobOf(pen.canvas, "image/png"); // the reader chooses the backdrop for what is transparent
}
