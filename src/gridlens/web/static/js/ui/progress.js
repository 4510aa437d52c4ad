/** The dialog that stands while something is read, and says what to do if that fails. */

import { Failure } from "../model/failure.js";
import { backend } from "../services/backend.js";
import { button, failure } from "./controls.js";
import { closeDialogs, openDialog, whileOpen } from "./dialog.js";
import { h } from "./dom.js";

/** @typedef {(close: (next: () => unknown) => void) => HTMLElement[]} Remedies */

/**
 * The work ends by going to another screen, which closes the dialog.
 * @param {string} name
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {Remedies} remedies
 */
export async function withProgress(name, work, remedies) {
  closeDialogs();
  const dialog = openDialog(
    "Reading",
    h("div", { class: "scanner", role: "progressbar", "aria-label": "Reading" }),
    h("p", { class: "file-name centred" }, name),
    backend.delay,
    h("div", { class: "actions" }, button("Cancel", closeDialogs)),
  );
  dialog.classList.add("unhurried");
  const signal = whileOpen(dialog);
  try {
    await work(signal);
  } catch (error) {
    if (!dialog.open) return;
    dialog.close();
    const again = () => withProgress(name, work, remedies);
    const retry = error instanceof Failure && error.passing && button("Try again", again, { look: "primary" });
    const others = remedies((next) => {
      closeDialogs();
      next();
    });
    openDialog(
      "That could not be read",
      h("p", { class: "file-name" }, name),
      failure(error),
      h("div", { class: "actions" }, retry, ...others),
    );
  }
}
