/** The dialog for taking a puzzle away: as a link, as text or as a picture. */

import { boardPicture, photoPicture } from "../../drawing/pictures.js";
import { linkTo } from "../../formats/link.js";
import { puzzleText } from "../../formats/text.js";
import { hasClues, hasPlay } from "../../model/board.js";
import { messageOf } from "../../model/failure.js";
import { button, checkbox } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";

/** @import { Session } from "./session.js" */

const DOWNLOAD_GRACE_MS = 60_000;

/** @param {Session} session */
export async function share({ board, answer, photo, faults }) {
  if (!hasClues(board) || faults.length) return toast("This isn't a puzzle yet. Finish its walls and clues first.");
  const outcome = h("p", { class: "outcome", role: "status" });
  const [plainLink, playedLink] = await Promise.all([linkTo(board, false), linkTo(board, true)]);
  const link = h("input", { type: "text", readonly: true, "aria-label": "Link", value: plainLink });
  const text = h("textarea", { readonly: true, rows: 1, wrap: "off", "aria-label": "Text" }, puzzleText(board));
  const includePlay = (/** @type {boolean} */ included) => {
    link.value = included ? playedLink : plainLink;
  };

  /** @type {(label: string, make: () => Promise<Blob>, name: string) => HTMLElement} */
  const saver = (label, make, name) => {
    const saved = (/** @type {Blob} */ blob) => {
      download(blob, name);
      return `Saved as ${name}.`;
    };
    return button(label, async () => outcome.replaceChildren(await make().then(saved, messageOf)), {
      icon: "download",
    });
  };
  const copier = (/** @type {string} */ label, /** @type {typeof link | typeof text} */ field) =>
    h(
      "div",
      { class: "copier" },
      field,
      button(label, async () => outcome.replaceChildren(await copy(field))),
    );
  const send = () => navigator.share({ url: link.value }).catch(() => outcome.replaceChildren("Nothing was sent."));

  openDialog(
    "Share and save",
    h("h3", {}, "A link that holds the puzzle, without its answer"),
    copier("Copy link", link),
    hasPlay(board) && checkbox("Include my digits and notes", false, includePlay),
    "share" in navigator && button("Send link", send, { icon: "share" }),
    h("h3", {}, "The puzzle as text"),
    copier("Copy text", text),
    h("h3", {}, "A picture, with what you have revealed"),
    h(
      "div",
      { class: "actions" },
      saver("Clean board", () => boardPicture(board, answer), `${board.kind}.png`),
      photo && saver("Photo", () => photoPicture(photo, board, answer), `${board.kind}-photo.jpg`),
    ),
    outcome,
  );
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

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
