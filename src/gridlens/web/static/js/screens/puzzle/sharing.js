/** The dialog for taking a puzzle away: as a link, as text, as a file or as a picture. */

import { boardPicture, photoPicture } from "../../drawing/pictures.js";
import { isSketchedInFull } from "../../drawing/sketch.js";
import { linkTo } from "../../formats/link.js";
import { hasPlay } from "../../model/board.js";
import { messageOf } from "../../model/failure.js";
import { saveFile } from "../../services/downloads.js";
import { fetchFigure } from "../../services/figures.js";
import { askRenditions, convertBoard } from "../../services/jobs.js";
import { button, checkbox, dropdown, failure, waiting } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { openIn } from "./open-in.js";

/** @import { Rendition } from "../../formats/renditions.js" */
/** @import { Board } from "../../model/board.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function share({ board, answer, photo }) {
  const outcome = h("p", { class: "outcome", role: "status" });
  const [plainLink, playedLink] = await Promise.all([linkTo(board, false), linkTo(board, true)]);
  const link = h("input", { type: "text", readonly: true, "aria-label": "Link", value: plainLink });
  const includePlay = (/** @type {boolean} */ included) => {
    link.value = included ? playedLink : plainLink;
  };
  const send = () => navigator.share({ url: link.value }).catch(() => outcome.replaceChildren("Nothing was sent."));
  const files = h("div", { class: "exporter" }, waiting("Writing it out"));
  // A sketch lacks further rules, and a picture without them would be another puzzle.
  const cleanBoard = async () => {
    if (!isSketchedInFull(board)) await fetchFigure(board);
    return boardPicture(board, answer);
  };

  const dialog = openDialog(
    "Share and save",
    h("h3", {}, "A link that holds the puzzle, without its answer"),
    copier("Copy link", link, outcome),
    hasPlay(board) && checkbox("Include my digits and notes", false, includePlay),
    h(
      "div",
      { class: "actions" },
      "share" in navigator && button("Send link", send, { icon: "share" }),
      button("Open in…", () => openIn(board), { icon: "outward" }),
    ),
    h("h3", {}, "The clues, as text or a file"),
    files,
    h("h3", {}, "A picture, with what you have revealed"),
    h(
      "div",
      { class: "actions" },
      saver("Clean board", cleanBoard, `${board.kind}.png`, outcome),
      photo && saver("Photo", () => photoPicture(photo, board, answer), `${board.kind}-photo.jpg`, outcome),
    ),
    outcome,
  );
  const signal = whileOpen(dialog);
  await askRenditions(board, false, signal).then(
    (renditions) =>
      fill(
        files,
        ...fileChoice(
          board,
          renditions.filter(({ isLink }) => !isLink),
          outcome,
          signal,
        ),
      ),
    (error) => fill(files, failure(error)),
  );
}

/**
 * A format that can't hold the puzzle can still be chosen, to learn why.
 * @param {Board} board
 * @param {Rendition[]} renditions
 * @param {HTMLElement} outcome
 * @param {AbortSignal} signal
 */
function fileChoice(board, renditions, outcome, signal) {
  const [saving, preview] = [h("div", { class: "slot" }), h("div", { class: "slot" })];
  const choose = (/** @type {string} */ index) => {
    const { format, suffix, written, refusal } = renditions[Number(index)];
    const field = h("textarea", { readonly: true, rows: 1, wrap: "off", "aria-label": "Text" }, written);
    const make = () => convertBoard(board, format, signal);
    fill(saving, !refusal && saver("Download", make, board.kind + suffix, outcome));
    fill(
      preview,
      written && copier("Copy text", field, outcome),
      refusal && h("p", { class: "notice", role: "alert" }, refusal),
    );
    fill(outcome);
  };
  /** @type {[string, string][]} */
  const options = renditions.map(({ title, suffix, refusal }, index) => [
    String(index),
    `${title} (${refusal ? "can't hold this puzzle" : suffix})`,
  ]);
  choose("0");
  return [h("div", { class: "copier" }, dropdown("Format", options, "0", choose), saving), preview];
}

/**
 * @param {string} label
 * @param {() => Promise<Blob>} make
 * @param {string} name
 * @param {HTMLElement} outcome
 */
function saver(label, make, name, outcome) {
  const save = async () => fill(outcome, await make().then((blob) => saveFile(blob, name), messageOf));
  return button(label, save, { icon: "download" });
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} outcome
 */
function copier(label, field, outcome) {
  const control = button(label, async () => fill(outcome, await copy(field)));
  return h("div", { class: "copier" }, field, control);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<string>} What to tell the user.
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    field.focus();
    field.select();
    return "The browser keeps the clipboard from this page. The text is selected: copy it by hand.";
  }
}
