/** The first screen: every way to get a puzzle in. */

import { drawBoard } from "../../drawing/board-svg.js";
import { emptyBoard, usualRules } from "../../model/board.js";
import { backend } from "../../services/backend.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { askForFreshPuzzle } from "../../ui/fresh-dialog.js";
import { icon } from "../../ui/icons.js";
import { chooseFile, openText, typeIn } from "../../ui/intake.js";
import { exportToFile, importFromFile } from "../../ui/moving.js";
import { pickFile } from "../../ui/picker.js";
import { go, routes } from "../../ui/routes.js";
import { examples } from "./examples.js";
import { recent } from "./recent.js";

const ICON = new URL("../../../icon.svg", import.meta.url).href;

export async function startScreen() {
  const element = h(
    "div",
    { class: "screen start" },
    h(
      "header",
      { class: "brand" },
      h("img", { src: ICON, alt: "", width: 32, height: 32 }),
      "gridlens",
      ...(backend.readiness ?? []),
    ),
    h(
      "section",
      { class: "hero" },
      h("h1", { tabindex: -1 }, "Show it the puzzle. ", h("em", {}, "See only what you ask for.")),
      h("p", { class: "lead" }, "Sudoku, KenKen, Kakuro and more, from a photo, a screenshot or a PDF."),
      illustration(),
      ways(),
      textForm(),
    ),
    invitation(),
    await recent(),
    examples(),
    footer(),
  );
  return { title: "", element };
}

function footer() {
  const promise = backend.onDevice
    ? ["No picture leaves this device, and your games are kept only here. ", h("a", { href: "licences/" }, "Licences")]
    : ["The server keeps no picture. Your puzzles stay in this browser."];
  const moving = [
    button("Export games", exportToFile, { icon: "download", look: "quiet" }),
    button("Import games", () => pickFile(false, importFromFile), { icon: "share", look: "quiet" }),
  ];
  return h("footer", {}, h("div", {}, ...moving), h("p", {}, ...promise));
}

function ways() {
  const handheld = matchMedia("(pointer: coarse)").matches;
  return h(
    "div",
    { class: "ways" },
    handheld && button("Take a photo", () => chooseFile({ camera: true }), { icon: "camera", look: "primary" }),
    button("Choose a file", () => chooseFile(), { icon: "picture", look: handheld ? "" : "primary" }),
    button("Live camera", () => go(routes.live), { icon: "live" }),
    button("Type one in", typeIn, { icon: "grid" }),
    !handheld && h("p", {}, "You can also drop or paste a picture, a puzzle file or a puzzle link anywhere."),
  );
}

function invitation() {
  const words = [h("strong", {}, "Play a new puzzle"), " ", h("small", {}, "Any kind, from easy to expert")];
  const onclick = () => askForFreshPuzzle();
  return h(
    "button",
    { type: "button", class: "card invitation", onclick },
    icon("plus"),
    h("span", {}, ...words),
    icon("on"),
  );
}

function textForm() {
  const label = "Picture address, or puzzle as text";
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  };
  // A text area, as a one-line field would drop the line breaks of a pasted grid.
  const plain = { spellcheck: "false", autocapitalize: "off", enterkeyhint: "go" };
  const field = h("textarea", {
    rows: 1,
    required: true,
    placeholder: label,
    "aria-label": label,
    onkeydown,
    ...plain,
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    openText(field.value);
  };
  const form = h("form", { class: "text-form", onsubmit }, field, h("button", { class: "button" }, "Open"));
  return form;
}

function illustration() {
  const blank = emptyBoard(usualRules("sudoku", 4));
  const digits = (/** @type {string} */ line) => [...line].map(Number);
  const board = { ...blank, givens: digits("3001010000101004"), entries: digits("0400000040000000"), revealed: [6] };
  const look = { solution: digits("3421214343121234"), trusted: true, selected: 6 };
  return h("div", { class: "illustration" }, drawBoard(board, look));
}
