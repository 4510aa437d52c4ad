/** The screen for an address that can't be shown. */

import { Failure } from "../model/failure.js";
import { button, failure, topBar } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chooseFile, typeIn } from "../ui/intake.js";
import { go } from "../ui/routes.js";

/** @param {unknown} error */
export function failureScreen(error) {
  const title = "This can't be opened";
  const passing = error instanceof Failure && error.passing;
  const actions = [
    passing && button("Try again", () => go(location.hash), { look: "primary" }),
    button("Choose a file", () => chooseFile(), { icon: "picture", look: passing ? "" : "primary" }),
    button("Type one in", typeIn, { icon: "grid" }),
  ];
  const body = h("div", { class: "lone-message" }, failure(error), h("div", { class: "actions" }, ...actions));
  return { title, element: h("div", { class: "screen" }, topBar({ title }), body) };
}
