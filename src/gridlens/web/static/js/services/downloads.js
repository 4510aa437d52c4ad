/** Hand a file to the browser's downloads. */

import { h } from "../ui/dom.js";

const GRACE_MS = 60_000;

/**
 * @param {Blob} blob
 * @param {string} name
 * @returns What to tell the user.
 */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE_MS);
  return `Saved as ${name}.`;
}
