/** Some browsers show what there is of a picture that is cut short. Part of a puzzle must not pass for all of it. */

const MOST_SCANS = 100;
const [SCAN, END] = [0xda, 0xd9];
const IEND = 0x49454e44;

/**
 * False for a JPEG or PNG without its end, and for a JPEG with more scans than inputs/limits.py allows.
 * @param {Uint8Array} bytes
 */
export const isWhole = (bytes) => (bytes[0] === 0xff ? isWholeJpeg(bytes) : bytes[0] !== 0x89 || isWholePng(bytes));

/** @param {Uint8Array} bytes */
function isWholeJpeg(bytes) {
  let scans = 0;
  for (let at = bytes.indexOf(0xff); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === END) return scans <= MOST_SCANS;
    if (marker === SCAN) scans++;
    // A segment is skipped, since one may hold a thumbnail with an end of its own.
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > END);
    if (hasLength) at += 1 + ((bytes[at + 2] << 8) | bytes[at + 3]);
  }
  return false;
}

/** @param {Uint8Array} bytes */
function isWholePng(bytes) {
  const view = new DataView(bytes.buffer);
  let at = 8;
  while (at + 8 <= bytes.length && view.getUint32(at + 4) !== IEND) at += 12 + view.getUint32(at);
  return at <= bytes.length;
}
