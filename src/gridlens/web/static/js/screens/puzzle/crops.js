/** Some places as the photo has them: a thumbnail, and the same enlarged among their neighbours. */

import { drawCrop } from "../../drawing/photo.js";
import { h } from "../../ui/dom.js";
import { enlargeable } from "../../ui/viewer.js";

/** @import { Photo } from "../../drawing/photo.js" */
/** @import { Spot } from "../../model/doubt-words.js" */

const THUMBNAIL = { pixels: 192, surround: 0.125, ring: false };
const ENLARGED = { pixels: 900, surround: 1, ring: true };

/**
 * @param {Photo} photo
 * @param {Spot[]} places
 * @param {string} title Where they are.
 * @param {string} text What there is to see.
 */
export function crop(photo, places, title, text) {
  const drawn = (/** @type {typeof THUMBNAIL} */ look) => {
    const canvas = h("canvas", { role: "img", "aria-label": `${title}, in the photo` });
    drawCrop(canvas, photo, places, look);
    return canvas;
  };
  const element = enlargeable(drawn(THUMBNAIL), () => ({ title, text, picture: drawn(ENLARGED) }));
  element.classList.add("crop");
  return element;
}
