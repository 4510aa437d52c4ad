/** The controls under or beside the board. */

import { drawCrop } from "../../drawing/photo.js";
import { isAllRevealed } from "../../model/board.js";
import { button, segmented, setAvailable } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import * as actions from "./actions.js";
import { askForHelp, canBeHelped } from "./help-actions.js";
import { keypad } from "./keypad.js";
import { ALL_TOOLS, isPlaying, TOOLS, toolsOf } from "./tools.js";

/** @import { Topic } from "../../model/help.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function panel(session) {
  const tools = segmented(
    "Tool",
    ALL_TOOLS.map((tool) => [tool, TOOLS[tool].name]),
    (tool) => session.select(session.selected, tool),
  );
  session.watch(() => tools.show(session.tool, toolsOf(session.board)));
  const helpers = helpButtons(session);
  const helpRow = h("div", { class: "help-row" }, ...Object.values(helpers));
  const parts = [tools.element, keypad(session), editingRow(session), toolHelp(session), helpRow, answerRow(session)];
  return {
    element: h("section", { class: "panel", "aria-label": "Controls" }, ...parts),
    focusButton: (/** @type {Topic} */ topic) => helpers[topic].focus({ preventScroll: true }),
  };
}

/** @param {Session} session */
function helpButtons(session) {
  const buttons = {
    check: button("Check", () => askForHelp(session, "check"), { icon: "check" }),
    hint: button("Hint", () => askForHelp(session, "hint"), { icon: "lamp", look: "primary" }),
    explain: button("Explain", () => askForHelp(session, "explain"), { icon: "steps" }),
  };
  session.watch(() => {
    for (const each of Object.values(buttons)) setAvailable(each, canBeHelped(session));
  });
  return buttons;
}

/** @param {Session} session */
function editingRow(session) {
  const undo = button("Undo", () => session.undo(), { icon: "undo", look: "stacked" });
  const redo = button("Redo", () => session.redo(), { icon: "redo", look: "stacked" });
  const erase = button("Erase", () => actions.erase(session), { icon: "erase", look: "stacked" });
  const swap = button("", () => actions.swapRole(session), { icon: "swap", look: "stacked" });
  session.watch(() => {
    const { game, board, selected: cell, tool } = session;
    const entry = cell !== null && board.entries[cell];
    setAvailable(undo, game.past.length > 0);
    setAvailable(redo, game.future.length > 0);
    setAvailable(erase, cell !== null && tool !== "regions");
    setAvailable(swap, Boolean(entry || (cell !== null && board.givens[cell])));
    setText(swap.children[1], entry ? "Make a clue" : "Make mine");
  });
  return h("div", { class: "editing-row" }, undo, redo, erase, swap);
}

/** @param {Session} session */
function answerRow(session) {
  const one = button("Reveal cell", () => actions.revealCell(session), { icon: "target" });
  const all = button("", () => actions.toggleAnswer(session), { icon: "eye" });
  session.watch(() => {
    const shown = isAllRevealed(session.board);
    const label = shown ? "Hide answer" : "Show answer";
    if (all.textContent !== label) fill(all, icon(shown ? "hide" : "eye"), h("span", {}, label));
    setAvailable(one, Boolean(session.answer) && !shown);
    setAvailable(all, Boolean(session.answer) || shown);
  });
  return h("div", { class: "answer-row" }, one, all);
}

/**
 * A line on the tool, beside the photo of the cell being corrected.
 * @param {Session} session
 */
function toolHelp(session) {
  const crop = h("canvas", { class: "crop", role: "img", "aria-label": "The selected cell in the photo" });
  const words = h("p");
  const element = h("div", { class: "tool-help" }, crop, words);
  session.watch(() => {
    const { photo, selected, tool } = session;
    setText(words, TOOLS[tool].help);
    element.classList.toggle("playing", isPlaying(tool));
    crop.hidden = !photo || selected === null || isPlaying(tool);
    if (!crop.hidden && photo && selected !== null) drawCrop(crop, photo, [selected]);
  });
  return element;
}
