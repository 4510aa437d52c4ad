/** The dialogs for exporting and importing games. */

import { saveFile } from "../services/downloads.js";
import { exportGames, importGames } from "../services/moving.js";
import { button, failure, waiting } from "./controls.js";
import { closeDialogs, openDialog, whileOpen } from "./dialog.js";
import { fill, h } from "./dom.js";
import { go } from "./routes.js";

const LEFT_OUT =
  "left out, as that place could not be removed. The games keep their pictures, but can't be read again.";

/** @param {number} count */
const games = (count) => (count === 1 ? "1 game" : `${count} games`);

export const exportToFile = () =>
  withOutcome("Export games", "Gathering your games", async (signal) => {
    const { count, leftOut, file } = await exportGames(signal);
    if (!count) return [h("p", {}, "There is no game to export yet.")];
    const name = `gridlens-games-${new Date().toLocaleDateString("sv")}.jsonl`;
    const size = file.size < 1e5 ? "" : ` (${(file.size / 1e6).toFixed(1)} MB)`;
    return [
      h("p", {}, `${games(count)}${size}. ${saveFile(file, name)}`),
      h("p", {}, "The file holds your photos, but not the place that a camera notes in them."),
      leftOut > 0 &&
        h("p", { class: "notice" }, `${leftOut === 1 ? "1 original is" : `${leftOut} originals are`} ${LEFT_OUT}`),
    ];
  });

/** @param {Blob} file */
export function importFromFile(file) {
  const dialog = withOutcome("Import games", "Importing", async (signal) => {
    const { added, known, bare, damaged } = await importGames(file, signal);
    const remedy = "Export again, and copy the whole file.";
    return [
      h("p", {}, added ? `Added ${games(added)}.` : "No game was added."),
      known > 0 && h("p", {}, `${games(known)} ${known === 1 ? "was" : "were"} here already.`),
      bare > 0 && h("p", { class: "notice" }, `${games(bare)} came without a picture that can be read.`),
      damaged > 0 &&
        h(
          "p",
          { class: "notice faulty", role: "alert" },
          `The file is damaged: ${games(damaged)} could not be read. ${remedy}`,
        ),
    ];
  });
  // The first screen lists what came. If something else has taken over since, it is left alone.
  const { hash } = location;
  const isIdle = () => location.hash === hash && !document.querySelector("dialog[open]");
  dialog.addEventListener("close", () => isIdle() && go(hash && "#"));
}

/**
 * @param {string} title
 * @param {string} activity
 * @param {(signal: AbortSignal) => Promise<import("./dom.js").Child[]>} work
 */
function withOutcome(title, activity, work) {
  closeDialogs();
  const body = h("div", { class: "moving", "aria-live": "polite" }, waiting(activity), button("Cancel", closeDialogs));
  const dialog = openDialog(title, body);
  const signal = whileOpen(dialog);
  work(signal)
    .catch((error) => (signal.aborted ? [] : [failure(error)]))
    .then((outcome) => fill(body, ...outcome, button("Done", closeDialogs, { look: "primary" })));
  return dialog;
}
