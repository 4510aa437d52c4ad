/** A file of games may be passed on, and a photo's metadata tells where it was taken. */

import { blobOf, loadImage, newCanvas } from "../drawing/canvas.js";
import { blankedPdf } from "../formats/pdf-metadata.js";
import { isPdf } from "./uploads.js";

// Exif, XMP or IPTC in any container, or a TIFF, whose tags are the same as Exif's.
const METADATA = /exif|adobe\.xmp|ns\.adobe\.com|Photoshop 3\.0|Raw profile type|^II[*+]|^MM.[*+]/is;
const JPEG_QUALITY = 0.95;

/**
 * @param {any} source As it is stored.
 * @returns {Promise<any>} The same, but a picture with metadata is drawn afresh: upright, and at its full size.
 *   What can't be rid of its metadata has an empty `input`.
 */
export async function withoutMetadata(source) {
  const crop = source.crop?.whole ? { crop: { ...source.crop, whole: await withoutMetadata(source.crop.whole) } } : {};
  const { input } = source;
  if (!(input instanceof ArrayBuffer)) return { ...source, ...crop };
  if (await isPdf(new Blob([input]))) return { ...source, ...crop, input: blankedPdf(input) ?? new ArrayBuffer(0) };
  const preview = source.records?.find((/** @type {any} */ record) => record?.preview)?.preview;
  const content = preview ? new TextDecoder("latin1").decode(input) : "";
  if (!METADATA.test(content)) return { ...source, ...crop };

  const address = URL.createObjectURL(new Blob([input]));
  // Under a server, the page may hold a picture that this browser can't decode.
  const loading = loadImage(address).catch(() => loadImage(preview.url));
  const type = content.startsWith("PNG", 1) ? "image/png" : "image/jpeg";
  // Safari refuses a canvas of the largest photos. The game keeps its preview, and only can't be read again.
  const copy = await loading.then((image) => redrawn(image, preview, type)).catch(() => new Blob());
  URL.revokeObjectURL(address);
  return { ...source, ...crop, input: await copy.arrayBuffer() };
}

/**
 * @param {HTMLImageElement} image
 * @param {{ width: number, height: number }} size
 * @param {string} type
 */
async function redrawn(image, { width, height }, type) {
  const pen = newCanvas(width, height);
  pen.fillStyle = "white";
  if (type === "image/jpeg") pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return blobOf(pen.canvas, type, JPEG_QUALITY);
}
