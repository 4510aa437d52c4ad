/** Modal dialogs, which are sheets at the bottom of a phone's screen. */

import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { openLayer } from "./layers.js";
import { ignoreSecondTap } from "./taps.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {...Child} contents
 */
export function openDialog(title, ...contents) {
  const close = iconButton("Close", "close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "sheet" }, h("header", {}, h("h2", {}, title), close), ...contents),
  );
  // Only the backdrop belongs to the dialog itself. A drag that merely ends there must not close it.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedBackdrop && event.target === dialog && dialog.close());
  const closed = openLayer(
    () => dialog.close(),
    () => dialog.open,
  );
  dialog.addEventListener("close", () => {
    closed();
    ignoreSecondTap();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  ignoreSecondTap();
  return dialog;
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {AbortSignal} Aborts when the dialog closes.
 */
export function whileOpen(dialog) {
  const controller = new AbortController();
  dialog.addEventListener("close", () => controller.abort());
  return controller.signal;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
