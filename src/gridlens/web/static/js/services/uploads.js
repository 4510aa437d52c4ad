/** Make a file ready to send. */

import { blobOf, newCanvas } from "../drawing/canvas.js";
import { Failure } from "../model/failure.js";

const LONGEST_SIDE = 2400;
const MOST_BYTES = 100_000_000;

/** @param {Blob} file */
export const isPdf = async (file) => (await file.slice(0, 1024).text()).includes("%PDF-");

/**
 * @param {Blob} file
 * @returns {Promise<ImageBitmap | null>} Upright, or null if it is no picture that this browser knows.
 */
export const decoded = (file) => createImageBitmap(file).catch(() => null);

/**
 * A large photo scaled down; anything else as it is, for the server to judge.
 * @param {Blob} file
 */
export async function bytesOf(file) {
  return (await shrunk(file)).arrayBuffer().catch(() => {
    throw new Failure("The browser can't open this. It may be a folder, or have been moved. Choose the file again.");
  });
}

/** @param {Blob} file */
async function shrunk(file) {
  if (file.size > MOST_BYTES) throw new Failure("The file is larger than 100 MB. Crop it or save it smaller.");
  const picture = await decoded(file);
  if (!picture) return file;
  try {
    const scale = scaleFor(picture.width, picture.height);
    if (scale === 1) return file;
    const pen = newCanvas(picture.width * scale, picture.height * scale);
    // JPEG has no transparency, and would turn it black.
    pen.fillStyle = "white";
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.drawImage(picture, 0, 0, pen.canvas.width, pen.canvas.height);
    return await blobOf(pen.canvas, "image/jpeg", 0.92);
  } finally {
    picture.close();
  }
}

/**
 * Judged by area, so that a long screenshot is not squeezed thin.
 * @param {number} width
 * @param {number} height
 */
export const scaleFor = (width, height) => Math.min(1, Math.sqrt((LONGEST_SIDE ** 2 * 0.75) / (width * height)));
