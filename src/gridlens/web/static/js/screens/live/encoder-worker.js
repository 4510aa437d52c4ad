/** The worker behind `Encoder`. It answers each task, with null if it failed. */

import { glimpseOf } from "./drift.js";

/** @import { Encoded, Task } from "./encoder.js" */

const QUALITY = 0.8;

const canvas = new OffscreenCanvas(1, 1);
const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: false });

/**
 * @param {Task} task
 * @returns {Promise<Encoded | null>}
 */
async function encode({ frame, area, scale, raw }) {
  if (!pen) return null;
  canvas.width = Math.round(area.width * scale);
  canvas.height = Math.round(area.height * scale);
  pen.drawImage(frame, area.left, area.top, area.width, area.height, 0, 0, canvas.width, canvas.height);
  const glimpse = glimpseOf(frame, frame.width, frame.height);
  frame.close();
  if (raw) return { picture: pen.getImageData(0, 0, canvas.width, canvas.height), glimpse };
  return { picture: await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY }), glimpse };
}

addEventListener("message", async ({ data }) => {
  const encoded = await encode(data).catch(() => null);
  postMessage(encoded, { transfer: encoded?.picture instanceof ImageData ? [encoded.picture.data.buffer] : [] });
});
