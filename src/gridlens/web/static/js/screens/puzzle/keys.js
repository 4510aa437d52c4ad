/** The parts that keypads are made of. */

import { h, svg } from "../../ui/dom.js";

/** @typedef {{ element: HTMLElement, refresh: (cell: number | null) => void }} Key */

export const SQUARE = "M4 4h16v16H4z";

/**
 * @param {string | SVGElement} face
 * @param {() => void} onclick
 * @param {string} [label]
 * @param {(cell: number | null) => boolean} [isPressed]
 * @returns {Key}
 */
export function key(face, onclick, label, isPressed) {
  const isWord = typeof face === "string" && face.length > 2;
  const attributes = { type: "button", class: isWord ? "key word" : "key", "aria-label": label, title: label };
  const element = h("button", { ...attributes, "data-repeats": !isWord, onclick }, face);
  return { element, refresh: (cell) => isPressed && element.setAttribute("aria-pressed", String(isPressed(cell))) };
}

/** @param {(digit: string) => void} type */
export const numberKeys = (type) => [..."1234567890"].map((digit) => key(digit, () => type(digit)));

/** @param {string} walls */
export function cellFace(walls) {
  const lines = [svg("path", { class: "faint", d: SQUARE }), svg("path", { class: "bold", d: walls })];
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...lines);
}
