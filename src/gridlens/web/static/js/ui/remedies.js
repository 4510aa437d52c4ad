/** The page's words for each option that an error offers. */

/** @type {Record<import("../formats/records.js").Option, string>} */
export const REMEDIES = { corners: "Mark its corners", kind: "Choose its kind", size: "Choose its size" };
