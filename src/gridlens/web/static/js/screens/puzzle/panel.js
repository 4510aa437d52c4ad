/** The controls under or beside the board. */

import { placeOfPen } from "../../drawing/pen-svg.js";
import { isAllRevealed, placeOf } from "../../model/board.js";
import { isDrawn } from "../../model/rules.js";
import { blockBefore } from "../../model/runs.js";
import { button, segmented, setAvailable } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import * as actions from "./actions.js";
import { crop } from "./crops.js";
import { askForHelp, canBeHelped } from "./help-actions.js";
import { keypad } from "./keypad.js";
import { afterDrawing } from "./rule-actions.js";
import { penHelp } from "./rule-keys.js";
import { chosenRun } from "./run-actions.js";
import { ALL_TOOLS, editingTool, isPlaying, TOOLS, toolsOf } from "./tools.js";

/** @import { Spot } from "../../model/doubt-words.js" */
/** @import { Topic } from "../../model/help.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {() => void} focusBoard
 */
export function panel(session, focusBoard) {
  const helpers = helpButtons(session);
  const helpRow = h("div", { class: "help-row" }, ...Object.values(helpers));
  const toolRow = h("div", { class: "tool-row" }, ...historyButtons(session), toolChoice(session, focusBoard));
  const [keys, lastRow] = [keypad(session), answerRow(session)];
  const parts = [toolRow, keys, helpRow, toolHelp(session), lastRow];
  session.watch(() => {
    helpRow.hidden = !isPlaying(session.tool);
  });
  return {
    element: h("section", { class: "panel", "aria-label": "Controls" }, ...parts),
    buttonRows: [helpRow, lastRow],
    focusButton: (/** @type {Topic} */ topic) => helpers[topic].focus({ preventScroll: true }),
    showKeypad: () => keys.scrollIntoView({ block: "nearest" }),
  };
}

/**
 * The tools for playing, or those for editing, and never both: no slip leads from one sort to the other.
 * @param {Session} session
 * @param {() => void} focusBoard
 */
function toolChoice(session, focusBoard) {
  const tools = segmented(
    "Tool",
    ALL_TOOLS.map((tool) => [tool, TOOLS[tool].name]),
    (tool) => afterDrawing(session, () => session.select(session.selected, tool)),
  );
  // After a click, the arrow keys are meant for the board and not for this group.
  tools.element.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof HTMLElement) session.selected === null ? target.blur() : focusBoard();
  });
  session.watch(() => {
    const offered = toolsOf(session.board, session.tool).filter((tool) => isPlaying(tool) === isPlaying(session.tool));
    tools.show(session.tool, offered);
  });
  return tools.element;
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
function historyButtons(session) {
  const undo = button("Undo", () => session.undo(), { icon: "undo", look: "stacked" });
  const redo = button("Redo", () => session.redo(), { icon: "redo", look: "stacked" });
  const erase = button("Erase", () => actions.erase(session), { icon: "erase", look: "stacked" });
  session.watch(() => {
    const { game } = session;
    setAvailable(undo, game.past.length > 0);
    setAvailable(redo, game.future.length > 0);
    setAvailable(erase, actions.canErase(session));
  });
  for (const each of [undo, redo, erase]) each.toggleAttribute("data-repeats");
  return [undo, redo, erase];
}

/** @param {Session} session */
function answerRow(session) {
  const switchMode = () =>
    session.select(session.selected, isPlaying(session.tool) ? editingTool(session.board) : "play");
  const mode = button("", () => afterDrawing(session, switchMode));
  const one = button("Reveal cell", () => actions.revealCell(session), { icon: "target" });
  const notes = button("Fill notes", () => actions.fillNotes(session), { icon: "pencil" });
  const swap = button("", () => actions.swapRole(session));
  const all = button("", () => actions.toggleAnswer(session));
  session.watch(() => {
    const { board, selected: cell, answer } = session;
    const [playing, shown] = [isPlaying(session.tool), isAllRevealed(board)];
    const entry = cell !== null && board.entries[cell];
    relabel(mode, playing ? "Edit clues" : "Done", playing ? "pencil" : "check");
    relabel(swap, entry ? "Make a clue" : "Make mine", "swap");
    relabel(all, shown ? "Hide answer" : "Show answer", shown ? "hide" : "eye");
    mode.classList.toggle("primary", !playing);
    [one.hidden, notes.hidden, swap.hidden] = [session.tool !== "play", session.tool !== "notes", playing];
    setAvailable(one, Boolean(answer) && !shown);
    setAvailable(swap, Boolean(entry || (cell !== null && board.givens[cell])));
    setAvailable(all, Boolean(answer) || shown);
  });
  return h("div", { class: "answer-row" }, mode, one, notes, swap, all);
}

/**
 * @param {HTMLElement} control
 * @param {string} label
 * @param {IconName} name
 */
function relabel(control, label, name) {
  if (control.textContent !== label) fill(control, icon(name), h("span", {}, label));
}

/**
 * While editing, a line on the tool, beside the photo of what is being corrected.
 * @param {Session} session
 */
function toolHelp(session) {
  const slot = h("div", { class: "slot" });
  const words = h("span");
  const element = h("div", { class: "tool-help" }, h("p", {}, h("strong", {}, "Editing the puzzle. "), words), slot);
  let cropped = "null";
  session.watch(() => {
    const { photo, tool, pen } = session;
    setText(words, pen && tool === "rules" ? penHelp(pen) : (TOOLS[tool].help ?? ""));
    element.hidden = isPlaying(tool);
    const spot = spotInHand(session);
    if (element.hidden || String(spot) === cropped) return;
    cropped = String(spot);
    fill(slot, photo && spot && crop(photo, [spot], pen ? "The chosen place" : "The selected cell", ""));
  });
  return element;
}

/**
 * Where the thing that the keys would change is printed.
 * @param {Session} session
 * @returns {Spot | null}
 */
function spotInHand(session) {
  const { board, selected, tool, pen } = session;
  if (pen && !isDrawn(pen.sort) && pen.lists[0].length) {
    const [x, y] = placeOfPen(board, pen);
    return [y - 0.5, x - 0.5];
  }
  const run = tool === "sums" && chosenRun(session);
  if (run) return blockBefore(board, run);
  return selected === null ? null : placeOf(selected, board.columns);
}
