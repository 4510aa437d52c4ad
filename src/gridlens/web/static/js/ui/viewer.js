/** The viewer, in which a small picture fills the screen and can be zoomed. */

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { Zoom } from "./zoom.js";

/** @typedef {{ title: string, text: string, picture: HTMLCanvasElement | HTMLImageElement }} Exhibit */

/** A picture's labels still read at this share of its size. */
const LEGIBLE_SHARE = 0.75;

/**
 * A thumbnail as a button that opens the viewer.
 * @param {HTMLElement} thumbnail Its name says what it shows.
 * @param {() => Exhibit | Promise<Exhibit>} exhibit
 * @param {{ closeUp?: boolean }} options A picture with small labels opens at its full size, at the spot that was tapped.
 */
export function enlargeable(thumbnail, exhibit, { closeUp = false } = {}) {
  /** @param {MouseEvent} event */
  const onclick = async ({ clientX, clientY, detail }) => {
    const { left, top, width, height } = thumbnail.getBoundingClientRect();
    // A key presses no spot.
    const spot = detail ? { left: (clientX - left) / width, top: (clientY - top) / height } : { left: 0, top: 0 };
    openViewer(await exhibit(), closeUp ? spot : null);
  };
  const hint = h("span", { class: "visually-hidden" }, "Enlarge ");
  return h("button", { type: "button", class: "enlargeable", onclick }, hint, thumbnail, icon("zoomIn"));
}

/**
 * @param {Exhibit} exhibit
 * @param {{ left: number, top: number } | null} spot
 */
function openViewer({ title, text, picture }, spot) {
  const { width, height } = picture;
  const zoom = new Zoom(width);
  const pane = zoom.pane(picture);
  pane.style.setProperty("--aspect", String(width / height));
  const dialog = openDialog(title, pane, h("p", {}, text));
  dialog.classList.add("viewer");
  dialog.querySelector("h2")?.after(zoom.button());
  zoom.follow([{ left: 0.5, top: 0.5, ...spot, width: 0, height: 0 }]);
  if (spot && picture.offsetWidth < width * LEGIBLE_SHARE) zoom.zoomIn();
}
