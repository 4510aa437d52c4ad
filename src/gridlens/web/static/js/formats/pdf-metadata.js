/** Blank what the photos in a PDF say of themselves. No byte moves, so the PDF's table of places stays right. */

import { END, segmentsOf, startsAsJpeg } from "./jpeg.js";

const STREAM = /(?<!end)stream(?:\r\n?|\n)/g;
const OBJECT = /\b(\d+)\s+\d+\s+obj\b/;
const XMP = /\/Subtype\s*\/XML/;
/** Photos that are packed or encrypted, attached files, and streams that name their filter elsewhere. */
const CLOSED = /\/DCTDecode|\/JPXDecode|\/EmbeddedFile|\/Filter\s+\d/;
/** JFIF's and Adobe's segments say how the colours are stored. */
const NEEDED = [0xe0, 0xee];
const SPACE = 0x20;

/**
 * @param {ArrayBuffer} pdf
 * @returns {ArrayBuffer | null} A copy, or null if it holds a photo that can't be looked into.
 */
export function blankedPdf(pdf) {
  const [bytes, text] = [new Uint8Array(pdf.slice(0)), new TextDecoder("latin1").decode(pdf)];
  // Some programs don't mark the stream itself as XMP.
  const metadata = new Set(Array.from(text.matchAll(/\/Metadata\s+(\d+)/g), (match) => match[1]));
  let end = 0;
  for (const { index, 0: keyword } of text.matchAll(STREAM)) {
    if (index < end) continue;
    const [number, dictionary] = text.slice(end, index).split(OBJECT).slice(-2);
    end = text.indexOf("endstream", index);
    if (end < 0) end = text.length;
    const content = bytes.subarray(index + keyword.length, end);
    if (startsAsJpeg(content)) blankJpeg(content);
    else if (metadata.has(number) || XMP.test(dictionary)) content.fill(SPACE);
    else if (CLOSED.test(dictionary)) return null;
  }
  return bytes.buffer;
}

/** @param {Uint8Array} jpeg After its end, a phone may add further pictures or a video. */
function blankJpeg(jpeg) {
  for (const { marker, start, end } of segmentsOf(jpeg)) {
    if (marker === END) jpeg.fill(SPACE, end);
    else if (marker >= 0xe0 && !NEEDED.includes(marker)) jpeg.fill(SPACE, start, end);
  }
}
