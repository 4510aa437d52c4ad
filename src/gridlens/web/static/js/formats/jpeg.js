/** The structure of a JPEG file. */

export const [SCAN, END] = [0xda, 0xd9];

/** @param {Uint8Array} bytes */
export const startsAsJpeg = (bytes) => bytes[0] === 0xff && bytes[1] === 0xd8;

/**
 * Each marker, up to the picture's end. A segment is passed over whole, since it may hold a thumbnail with its own.
 * @param {Uint8Array} bytes
 * @returns {Generator<{ marker: number, start: number, end: number }>} With the place of its content.
 */
export function* segmentsOf(bytes) {
  for (let at = bytes.indexOf(0xff); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === END) return yield { marker, start: at + 2, end: at + 2 };
    if (!(marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > END))) continue;
    const end = at + 2 + ((bytes[at + 2] << 8) | bytes[at + 3]);
    yield { marker, start: at + 4, end };
    at = end - 1;
  }
}
