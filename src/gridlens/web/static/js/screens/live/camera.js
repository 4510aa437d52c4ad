/** The camera, and stills from it. */

import { blobAt, newCanvas } from "../../drawing/canvas.js";
import { Failure } from "../../model/failure.js";
import { backend } from "../../services/backend.js";

/** @type {Record<string, string | undefined>} */
const REFUSALS = {
  NotAllowedError: "The camera is blocked for this page. Allow it in the browser's site settings, then try again.",
  NotFoundError: "No camera was found. Connect one, or use a photo instead.",
};

/**
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal Switches the camera off.
 * @param {() => void} lost Called if the camera goes away.
 * @returns The camera's track.
 */
export async function startCamera(video, signal, lost) {
  if (!navigator.mediaDevices) {
    const remedy = backend.onDevice ? "Open this page by https" : "Start the server with “gridlens serve --lan”";
    throw new Failure(`Browsers give the camera only to HTTPS or localhost. ${remedy}, or take a photo.`);
  }
  const wanted = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted }).catch((error) => {
    const fallback = "The camera would not start. Close other apps that use it, then try again.";
    throw new Failure(REFUSALS[error.name] ?? fallback, true);
  });
  const stop = () => {
    for (const each of stream.getTracks()) each.stop();
  };
  const [track] = stream.getVideoTracks();
  if (signal.aborted) {
    stop();
    return track;
  }
  signal.addEventListener("abort", stop);
  track.addEventListener("ended", lost);
  video.srcObject = stream;
  video.muted = true;
  await video.play().catch(() => {
    throw new Failure("The browser would not show the camera. Try again.", true);
  });
  return track;
}

/**
 * @param {HTMLVideoElement} video
 * @param {number} shortSide The most pixels across its shorter side, which is what a grid can fill.
 */
export function stillOf(video, shortSide) {
  const scale = Math.min(1, shortSide / Math.min(video.videoWidth, video.videoHeight));
  const pen = newCanvas(video.videoWidth * scale, video.videoHeight * scale);
  pen.imageSmoothingQuality = "low";
  pen.drawImage(video, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas;
}

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
  const pen = newCanvas(pixels.width, pixels.height);
  pen.putImageData(pixels, 0, 0);
  return pen.canvas;
}

/**
 * For a single still. Chrome puts off `toBlob` until the page is idle, which a page that plays video may not be for a second.
 * @param {HTMLCanvasElement} still
 * @param {number} quality
 */
export const jpegOf = (still, quality) => blobAt(still.toDataURL("image/jpeg", quality));
