/** Cut the outlined rectangle out of a picture. */

import { blobOf, newCanvas } from "../../drawing/canvas.js";
import { boundsOf } from "../../drawing/lattice.js";
import { decoded, scaleFor } from "../../services/uploads.js";
import { turning } from "./outline.js";

/** @import { Source } from "../../formats/saved.js" */
/** @import { Outline } from "./outline.js" */

/**
 * @param {Source} source Its own pixels are used where the browser can decode them, as they beat the preview's.
 * @param {HTMLImageElement} preview
 * @param {Outline} outline
 */
export async function cropped({ input }, preview, { points, turns }) {
  const original = typeof input === "string" ? null : await decoded(new Blob([input]));
  const picture = original ?? preview;
  const { matrix, width, height } = turning(picture, turns);
  const box = boundsOf(points.map(([x, y]) => [x * width, y * height]));
  const scale = scaleFor(box.width, box.height);
  const pen = newCanvas(box.width * scale, box.height * scale);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.setTransform(new DOMMatrix().scale(scale).translate(-box.left, -box.top).multiply(matrix));
  pen.drawImage(picture, 0, 0);
  original?.close();
  return blobOf(pen.canvas, "image/jpeg", 0.95);
}
