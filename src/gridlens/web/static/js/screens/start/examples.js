/** The bundled examples. */

import { h } from "../../ui/dom.js";
import { openExample } from "../../ui/intake.js";

/** @import { Example } from "../../ui/intake.js" */

const FOLDER = new URL("../../../../examples/", import.meta.url);
const EXAMPLES = [
  { title: "Sudoku", url: new URL("sudoku.jpg", FOLDER).href },
  { title: "KenKen", url: new URL("kenken.jpg", FOLDER).href },
  { title: "Killer", url: new URL("killer.png", FOLDER).href },
  { title: "Jigsaw", url: new URL("jigsaw.jpg", FOLDER).href },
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
