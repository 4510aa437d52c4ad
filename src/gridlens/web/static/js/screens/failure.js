/** The screen for an address that can't be shown. */

import { button, topBar } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chooseFile, typeIn } from "../ui/intake.js";

/** @param {string} message */
export function failureScreen(message) {
  const title = "This can't be opened";
  const actions = [
    button("Choose a file", () => chooseFile(), { icon: "picture", look: "primary" }),
    button("Type one in", typeIn, { icon: "grid" }),
  ];
  const notice = h("p", { class: "notice faulty", role: "alert" }, message);
  const body = h("div", { class: "lone-message" }, notice, h("div", { class: "actions" }, ...actions));
  return { title, element: h("div", { class: "screen" }, topBar({ title }), body) };
}
