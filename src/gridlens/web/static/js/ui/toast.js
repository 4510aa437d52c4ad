/** Passing messages, for the eye and for screen readers. */

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { ignoreSecondTap } from "./taps.js";

const SHOWN_MS = 7000;

const shelf = h("div", { class: "toasts", role: "status" });
const voice = h("div", { class: "visually-hidden", "aria-live": "polite" });
document.body.append(shelf, voice);
let timer = 0;

/**
 * @param {string} message
 * @param {{ label: string, act: () => unknown }} [action]
 */
export function toast(message, action) {
  const onclick = () => {
    dismissToast();
    ignoreSecondTap();
  };
  const act = () => {
    onclick();
    action?.act();
  };
  const control = action && h("button", { type: "button", onclick: act }, action.label);
  const close = h("button", { type: "button", class: "dismiss", "aria-label": "Dismiss", onclick }, icon("close"));
  fill(shelf, h("div", { class: "toast" }, h("span", { onclick }, message), control, close));
  dismissLater();
}

function dismissLater() {
  clearTimeout(timer);
  timer = setTimeout(() => (shelf.matches(":focus-within") ? dismissLater() : dismissToast()), SHOWN_MS);
}

export const dismissToast = () => fill(shelf);

/**
 * Say something to screen readers alone.
 * @param {string} message
 */
export const announce = (message) => fill(voice, h("p", {}, message));
