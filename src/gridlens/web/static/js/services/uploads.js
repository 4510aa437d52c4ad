/** A file goes to the reader as it is, so that the page finds whatever the command does. */

import { Failure } from "../model/failure.js";

export const MOST_BYTES = 100 * 2 ** 20;

/** @param {Blob} file */
export const isPdf = async (file) => (await file.slice(0, 1024).text()).includes("%PDF-");

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > MOST_BYTES) throw new Failure("The file is larger than 100 MB. Crop it or save it smaller.");
}

/** @param {Blob} file */
export async function bytesOf(file) {
  checkSize(file.size);
  return file.arrayBuffer().catch(() => {
    throw new Failure("The browser can't open this. It may be a folder, or have been moved. Choose the file again.");
  });
}
