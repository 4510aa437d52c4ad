/** The bundled examples. */

import { messageOf } from "../../model/failure.js";
import { listExamples } from "../../services/server.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { openExample } from "../../ui/intake.js";

/** @import { Example } from "../../services/server.js" */

/** @param {AbortSignal} signal */
export function examples(signal) {
  const body = h("div");
  const load = () =>
    listExamples(signal).then(
      (all) => fill(body, h("ul", { class: "cards" }, ...all.map(card))),
      (error) => fill(body, h("p", { class: "notice" }, messageOf(error), button("Try again", load))),
    );
  load();
  return h("section", { "aria-label": "Examples" }, h("h2", {}, "Try an example"), body);
}

/** @param {Example} example */
function card(example) {
  const face = h("img", { class: "face", src: example.url, alt: "", draggable: "false" });
  const onclick = () => openExample(example);
  return h("li", {}, h("button", { type: "button", class: "card", onclick }, face, h("strong", {}, example.title)));
}
