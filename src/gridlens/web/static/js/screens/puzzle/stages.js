/** "How it was read": each stage of the reading, with a sentence. */

import { loadImage } from "../../drawing/canvas.js";
import { readRecord } from "../../formats/records.js";
import { Failure } from "../../model/failure.js";
import { readInput } from "../../services/jobs.js";
import { button, failure } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { enlargeable } from "../../ui/viewer.js";

/** @import { Stage } from "../../formats/records.js" */
/** @import { Source } from "../../formats/saved.js" */

/**
 * The service keeps nothing, so it reads the picture again to draw the stages.
 * @param {Source} source
 * @param {number | null} page
 */
export function showStages(source, page) {
  const body = h("div");
  const dialog = openDialog("How it was read", body);
  const signal = whileOpen(dialog);
  dialog.classList.add("wide");

  async function load() {
    fill(body, h("div", { class: "scanner", role: "progressbar", "aria-label": "Drawing the stages" }));
    try {
      const [record] = await readInput(source.input, { ...source.overrides, page }, ["stages"], signal);
      const { stages, error } = readRecord(record);
      if (!stages.length) throw new Failure(error ?? "No stages were drawn. Try again.");
      fill(body, h("ol", { class: "stages" }, ...stages.map(stageItem)));
    } catch (error) {
      fill(body, h("div", { class: "exporter" }, failure(error), button("Try again", load)));
    }
  }
  load();
}

/** @param {Stage} stage */
function stageItem({ title, text, url }) {
  const alt = `The stage "${title}"`;
  const exhibit = async () => ({ title, text, picture: Object.assign(await loadImage(url), { alt }) });
  const picture = enlargeable(h("img", { src: url, alt }), exhibit, { closeUp: true });
  return h("li", {}, h("h3", {}, title), h("p", {}, text), picture);
}
