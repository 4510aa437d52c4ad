/** Some browsers show what there is of a picture that is cut short. Part of a puzzle must not pass for all of it. */

import { END, SCAN, segmentsOf } from "../formats/jpeg.js";

const MOST_SCANS = 100;
const IEND = 0x49454e44;

/**
 * False for a JPEG or PNG without its end, and for a JPEG with more scans than inputs/limits.py allows.
 * @param {Uint8Array} bytes
 */
export const isWhole = (bytes) => (bytes[0] === 0xff ? isWholeJpeg(bytes) : bytes[0] !== 0x89 || isWholePng(bytes));

/** @param {Uint8Array} bytes */
function isWholeJpeg(bytes) {
  const markers = Array.from(segmentsOf(bytes), ({ marker }) => marker);
  return markers.at(-1) === END && markers.filter((marker) => marker === SCAN).length <= MOST_SCANS;
}

/** @param {Uint8Array} bytes */
function isWholePng(bytes) {
  const view = new DataView(bytes.buffer);
  let at = 8;
  while (at + 8 <= bytes.length && view.getUint32(at + 4) !== IEND) at += 12 + view.getUint32(at);
  return at <= bytes.length;
}
