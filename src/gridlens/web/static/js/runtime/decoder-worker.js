/** Decodes pictures, and reduces them as inputs/pictures.py does: by a whole factor, averaging each square. */

import { answerCalls, discard } from "./threads.js";
import { isWhole } from "./wholeness.js";

/** @typedef {{ pixels: [number, number, Uint8Array], fullSize: [number, number], hasPreview: boolean }} Decoded */

const [READING_SIDE, SHARPER_SIDE, DRAWING_SIDE] = [2400, 4800, 8400];
const PREVIEW_SIDE = 1600;
const TILE = 1024;

/** @type {ImageBitmap | null} The last picture, while it awaits its preview. */
let latest = null;

/**
 * @param {Blob} file
 * @param {{ isJpeg: boolean, wantsPreview?: boolean, isSharper?: boolean }} options A sharper one is for a second reading.
 * @returns {Promise<Decoded | null>} Null if the file is damaged.
 */
async function decode(file, { isJpeg, wantsPreview, isSharper }) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isWhole(bytes)) return null;
  discard(bytes);
  // Pillow ignores colour profiles too.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return null;
  try {
    const side = Math.max(bitmap.width, bitmap.height);
    const factor = reduction(side, isSharper ? DRAWING_SIDE : READING_SIDE, isJpeg);
    const image = reduced(bitmap, factor * reduction(side / factor, SHARPER_SIDE, false));
    latest = wantsPreview && (isJpeg || isOpaque(image)) ? await createImageBitmap(image) : null;
    return {
      pixels: [image.width, image.height, new Uint8Array(image.data.buffer)],
      fullSize: [bitmap.width, bitmap.height],
      hasPreview: Boolean(latest),
    };
  } finally {
    bitmap.close();
  }
}

/**
 * A JPEG is first halved, up to three times, while that leaves half of `longest`.
 * @param {number} side
 * @param {number} longest
 * @param {boolean} isJpeg
 */
function reduction(side, longest, isJpeg) {
  const draft = (isJpeg && [8, 4, 2].find((factor) => side / factor >= longest / 2)) || 1;
  return draft * Math.ceil(side / draft / longest);
}

/**
 * Tile by tile, as a phone refuses a canvas the size of its photos. Browsers' own scaling varies, and drops thin lines.
 * @param {ImageBitmap} bitmap
 * @param {number} factor
 */
function reduced(bitmap, factor) {
  const small = new ImageData(Math.ceil(bitmap.width / factor), Math.ceil(bitmap.height / factor));
  const side = factor * Math.ceil(TILE / factor);
  const pen = penOf(Math.min(side, bitmap.width), Math.min(side, bitmap.height));
  pen.globalCompositeOperation = "copy";
  for (let top = 0; top < bitmap.height; top += side) {
    for (let left = 0; left < bitmap.width; left += side) {
      const [width, height] = [Math.min(side, bitmap.width - left), Math.min(side, bitmap.height - top)];
      pen.drawImage(bitmap, left, top, width, height, 0, 0, width, height);
      const tile = pen.getImageData(0, 0, width, height);
      average(tile, factor, small, left / factor, top / factor);
      discard(tile.data);
    }
  }
  pen.canvas.width = 0;
  return small;
}

/**
 * Each square of `tile` becomes a pixel of `small`. A colour counts as much as it is opaque.
 * @param {ImageData} tile
 * @param {number} factor
 * @param {ImageData} small
 * @param {number} left Where the tile goes in `small`.
 * @param {number} top
 */
function average({ data, width, height }, factor, small, left, top) {
  const out = small.data;
  for (let y = 0; y < height; y += factor) {
    let to = 4 * ((top + y / factor) * small.width + left);
    if (factor === 1) {
      out.set(data.subarray(4 * y * width, 4 * (y + 1) * width), to);
      continue;
    }
    const rows = Math.min(factor, height - y);
    for (let x = 0; x < width; x += factor, to += 4) {
      const columns = Math.min(factor, width - x);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      for (let row = y; row < y + rows; row++) {
        for (let from = 4 * (row * width + x), end = from + 4 * columns; from < end; from += 4) {
          const weight = data[from + 3];
          red += data[from] * weight;
          green += data[from + 1] * weight;
          blue += data[from + 2] * weight;
          alpha += weight;
        }
      }
      out[to] = red / alpha; // 0 / 0 is stored as 0
      out[to + 1] = green / alpha;
      out[to + 2] = blue / alpha;
      out[to + 3] = alpha / (rows * columns);
    }
  }
}

/** @param {ImageData} image If it has transparency, it needs a backdrop from the reader. */
function isOpaque({ data }) {
  for (let at = 3; at < data.length; at += 4) if (data[at] < 255) return false;
  return true;
}

/** The last picture as a JPEG. */
async function preview() {
  const bitmap = /** @type {ImageBitmap} */ (latest);
  const scale = Math.min(1, PREVIEW_SIDE / Math.max(bitmap.width, bitmap.height));
  const pen = penOf(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, pen.canvas.width, pen.canvas.height);
  bitmap.close();
  const reader = new FileReader();
  reader.readAsDataURL(await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 }));
  pen.canvas.width = 0;
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return reader.result;
}

/**
 * @param {number} width
 * @param {number} height
 */
function penOf(width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no memory is left for a canvas");
  return pen;
}

answerCalls({ decode, preview });
