/** A puzzle in each format that the service writes. */

import { demand, fields, list, oneOf, optional, text } from "./checks.js";

/**
 * @typedef {object} Rendition
 * @property {string} format
 * @property {string} title
 * @property {string} suffix
 * @property {boolean} isLink
 * @property {boolean} holdsEntries
 * @property {string | null} written The text or the link. Null for a drawing, and with a refusal.
 * @property {string | null} refusal Its cause alone, since the other formats are in view.
 */

/**
 * @param {unknown} value
 * @returns {Rendition[]}
 */
export function readRenditions(value) {
  return list(value, "formats").map((item) => {
    const json = fields(item, "format");
    const [format, title, suffix] = [json.format, json.title, json.suffix].map((each) => text(each, "format"));
    const [isLink, holdsEntries] = [json.is_link, json.holds_entries].map((each) =>
      oneOf(each, "format", [true, false]),
    );
    const written = optional(json.text, (each) => text(each, "text"));
    demand(!isLink || written === null || written.startsWith("https://"), "link");
    const refusal = optional(json.cause, (each) => text(each, "refusal"));
    return { format, title, suffix, isLink, holdsEntries, written, refusal };
  });
}
