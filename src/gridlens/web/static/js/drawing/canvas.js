/** Small helpers for canvases. */

import { Failure } from "../model/failure.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Size a canvas, which clears it, and give its context.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function freshPen(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  const pen = canvas.getContext("2d");
  if (!pen) throw new Failure("The browser has no memory left for pictures. Close some tabs and try again.", true);
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * @param {number} width
 * @param {number} height
 */
export const newCanvas = (width, height) => freshPen(document.createElement("canvas"), width, height);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {number} [quality]
 * @returns {Promise<Blob>}
 */
export function blobOf(canvas, type, quality) {
  const failure = () => new Failure("The browser could not save the picture. Close some tabs and try again.", true);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure())), type, quality);
  });
}

/** @param {string} url */
export async function loadImage(url) {
  const image = new Image();
  image.src = url;
  await image.decode().catch(() => {
    throw new Failure("The picture is damaged. Open its file again.");
  });
  return image;
}

/** @param {string} url A data URL in base64, which the content security policy doesn't let `fetch` read. */
export function blobAt(url) {
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type: url.slice("data:".length, url.indexOf(";")) });
}
