/** The dialog that leads to other sites, with the puzzle in each link. */

import { askRenditions } from "../../services/jobs.js";
import { checkbox, failure, waiting } from "../../ui/controls.js";
import { closeDialogs, openDialog, whileOpen } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Rendition } from "../../formats/renditions.js" */
/** @import { Board } from "../../model/board.js" */

const CAUTION = "Each link holds the puzzle, without its answer. A site is contacted only when you follow its link.";
const NO_SITE = "None of these sites can hold this puzzle. Share and save has it as a link, as text and as a file.";

/** @param {Board} board */
export async function openIn(board) {
  const body = h("div", { class: "exporter" }, waiting("Making the links"));
  closeDialogs();
  const signal = whileOpen(openDialog("Open in…", body));
  try {
    const hasEntries = board.entries.some(Boolean);
    const [plain, played] = await Promise.all([
      askRenditions(board, false, signal),
      hasEntries ? askRenditions(board, true, signal) : null,
    ]);
    const sites = h("ul", { class: "sites" });
    const show = (/** @type {boolean} */ withEntries) => {
      const links = ((withEntries && played) || plain).filter(({ isLink }) => isLink);
      fill(sites, ...links.map((link) => h("li", {}, site(link, withEntries))));
    };
    show(false);
    const anySite = plain.some(({ isLink, written }) => isLink && written);
    const choice = anySite && hasEntries && checkbox("Include my digits", false, show);
    fill(body, sites, choice, h("small", {}, anySite ? CAUTION : NO_SITE));
  } catch (error) {
    fill(body, failure(error));
  }
}

/**
 * @param {Rendition} link
 * @param {boolean} withEntries
 */
function site({ title, written, refusal, holdsEntries }, withEntries) {
  const remark =
    refusal ?? (withEntries && !holdsEntries && "It has no room for your digits, and gets the clues alone.");
  const words = h("span", {}, h("strong", {}, title), " ", remark && h("small", {}, remark));
  if (!written) return h("div", {}, words);
  return h("a", { href: written, target: "_blank", rel: "noopener noreferrer" }, words, icon("outward"));
}
