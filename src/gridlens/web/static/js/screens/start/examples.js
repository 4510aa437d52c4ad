/** The bundled examples. */

import { h } from "../../ui/dom.js";
import { openExample } from "../../ui/intake.js";

/** @import { Example } from "../../services/server.js" */

const EXAMPLES = [
  { title: "Sudoku", url: "examples/sudoku.jpg" },
  { title: "KenKen", url: "examples/kenken.jpg" },
  { title: "Killer", url: "examples/killer.png" },
  { title: "Jigsaw", url: "examples/jigsaw.jpg" },
];

export function examples() {
  const cards = h("ul", { class: "cards" }, ...EXAMPLES.map(card));
  return h("section", { "aria-label": "Examples" }, h("h2", {}, "Try an example"), cards);
}

/** @param {Example} example */
function card(example) {
  const face = h("img", { class: "face", src: example.url, alt: "", draggable: "false" });
  const onclick = () => openExample(example);
  return h("li", {}, h("button", { type: "button", class: "card", onclick }, face, h("strong", {}, example.title)));
}
