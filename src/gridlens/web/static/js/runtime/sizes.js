/** A picture's size from its header alone, so that one with too many pixels is never decoded. */

import { segmentsOf, startsAsJpeg } from "../formats/jpeg.js";
import { discard } from "./threads.js";

const HEAD_BYTES = 1 << 18;
const [PNG, IHDR] = [0x89504e47, 0x49484452];
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/**
 * @param {Blob} file
 * @returns {Promise<{ size: number[] | null, isJpeg: boolean }>} No size if it is no picture that this browser knows.
 */
export async function measure(file) {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  // Safari would take a PDF's first page for a picture.
  const isPdf = String.fromCharCode(...head.subarray(0, 2)) === "%P";
  const [stated, isJpeg] = [statedSize(head), startsAsJpeg(head)];
  discard(head);
  return { size: stated?.every(Boolean) ? stated : isPdf ? null : await loadedSize(file), isJpeg };
}

/** @param {Uint8Array} head For the two usual formats, this spares the page from loading the whole file. */
function statedSize(head) {
  const view = new DataView(head.buffer);
  if (head.length < 24) return null;
  if (view.getUint32(0) === PNG && view.getUint32(12) === IHDR) return [view.getUint32(16), view.getUint32(20)];
  for (const { marker, start } of startsAsJpeg(head) ? segmentsOf(head) : []) {
    const isFrame = FRAME_MARKERS.includes(marker) && start + 5 <= head.length;
    if (isFrame) return [view.getUint16(start + 3), view.getUint16(start + 1)];
  }
  return null;
}

/**
 * A browser decodes an image only to show it.
 * @param {Blob} file
 * @returns {Promise<number[] | null>}
 */
function loadedSize(file) {
  const image = new Image();
  return new Promise((resolve) => {
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      resolve(image.naturalWidth ? [image.naturalWidth, image.naturalHeight] : null);
    };
    image.src = URL.createObjectURL(file);
  });
}
