/** The controls that several screens share. */

import { messageOf } from "../model/failure.js";
import { onServerBack, Unreachable } from "../services/connection.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: IconName, look?: string }} options
 */
export function button(label, onclick, { icon: name, look = "" } = {}) {
  return h("button", { type: "button", class: `button ${look}`, onclick }, name && icon(name), h("span", {}, label));
}

/**
 * @param {string} label
 * @param {IconName} name
 * @param {() => unknown} onclick
 */
export function iconButton(label, name, onclick) {
  return h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must then do no harm.
 * @param {Element} control
 * @param {boolean} available
 */
export const setAvailable = (control, available) => control.setAttribute("aria-disabled", String(!available));

/** @param {string} words */
export const waiting = (words) => h("p", { class: "waiting" }, icon("wait"), words);

/** @param {unknown} error */
export function failure(error) {
  const notice = h("p", { class: "notice faulty", role: "alert" }, messageOf(error));
  const relent = () => {
    notice.classList.remove("faulty");
    notice.textContent = "The connection was lost, and is back. Try again.";
  };
  if (error instanceof Unreachable) onServerBack(relent);
  return notice;
}

let groups = 0;

/**
 * Radio buttons drawn as one bar.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {(value: Value) => void} chosen
 */
export function segmented(label, options, chosen) {
  const name = `segmented-${++groups}`;
  const inputs = options.map(([value]) => h("input", { type: "radio", name, value, onchange: () => chosen(value) }));
  const labels = options.map(([, text], index) => h("label", {}, inputs[index], h("span", {}, text)));
  return {
    element: h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, ...labels),
    /**
     * @param {Value} value
     * @param {Value[]} [offered] The options to show, if not all.
     */
    show(value, offered) {
      for (const [index, [option]] of options.entries()) {
        inputs[index].checked = option === value;
        labels[index].hidden = !!offered && !offered.includes(option);
      }
    },
  };
}

/**
 * @param {string} label
 * @param {[string, string][]} options Values and their texts.
 * @param {string} value
 * @param {(value: string) => void} chosen
 */
export function dropdown(label, options, value, chosen) {
  const items = options.map(([option, text]) => h("option", { value: option, selected: option === value }, text));
  /** @type {HTMLSelectElement} */
  const select = h("select", { "aria-label": label, onchange: () => chosen(select.value) }, ...items);
  return h("label", { class: "field" }, h("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function checkbox(label, checked, changed) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", checked, onchange: () => changed(input.checked) });
  return h("label", { class: "checkbox" }, input, label);
}

/** @param {string} [route] If not to the first screen. */
export function backLink(route) {
  const label = route ? "Back" : "Home";
  return h("a", { class: "icon-button", href: route ?? "#", "aria-label": label, title: label }, icon("back"));
}

/**
 * The bar at the top of every screen but the first.
 * @param {{ title: Child, subtitle?: string, back?: string }} heading `back` is a route, if not to the first screen.
 * @param {...Child} actions
 */
export function topBar({ title, subtitle, back }, ...actions) {
  return h(
    "header",
    { class: "top-bar" },
    backLink(back),
    h("div", { class: "titles" }, h("h1", { tabindex: -1 }, title), subtitle && h("p", {}, subtitle)),
    ...actions,
  );
}

/** @param {string[]} notes What was left out of a picture, or what its marks were taken to mean. */
export const readingNotes = (notes) =>
  notes.length > 0 &&
  h("section", { class: "notice", "aria-label": "About the reading" }, ...notes.map((note) => h("p", {}, note)));
