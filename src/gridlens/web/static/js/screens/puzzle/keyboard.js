/** The keyboard on the puzzle screen, and the dialog that lists its keys. */

import { neighbour } from "../../model/partition.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import * as actions from "./actions.js";
import { isPlaying, layerOf } from "./tools.js";

/** @import { Operator } from "../../model/board.js" */
/** @import { Side } from "../../model/partition.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, Side | undefined>} */
const ARROWS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };
/** @type {Record<string, Operator | undefined>} */
const OPERATOR_KEYS = { "+": "+", "-": "-", "*": "*", x: "*", "/": "/", ":": "/", "?": "?" };
/** @type {Record<string, number | undefined>} */
const STEPPING_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };
const KEYS = [
  ["Arrows, Home, End", "Move about the board"],
  ["Digits and letters", "Fill the cell, or the cage's clue. Type 12 as 1, then 2"],
  ["+ - * / ?", "Set a KenKen cage's sign"],
  ["=", "Make the cell a cage of its own"],
  ["Backspace", "Erase"],
  ["Space", "Switch between Play and Notes"],
  ["Shift + arrow", "Add or remove a wall, under Cages or Regions"],
  ["Ctrl + Z", "Undo. With Shift, redo"],
  ["Left, Right", "Step through a hint or an explanation. On the board, use Page Up and Page Down"],
  ["Escape", "Close the check, hint or explanation"],
];

/**
 * @param {Session} session
 * @param {() => void} focusBoard
 * @param {AbortSignal} signal
 */
export function listenToKeys(session, focusBoard, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.altKey || document.querySelector("dialog[open]") || !(event.target instanceof Element)) return;
    if (event.key === "Escape" && session.coach.help) return session.coach.close();
    if (session.coach.scene) return walkingKey(session, event, event.target, focusBoard) && event.preventDefault();
    // Other controls have their own uses for arrows and the space bar.
    const steering =
      event.key in ARROWS && session.selected !== null && event.target.matches(":is(.panel, .help) button");
    const onBoard = steering || event.target.matches("[role=gridcell]");
    const handled =
      event.ctrlKey || event.metaKey
        ? historyKey(session, event)
        : (onBoard && boardKey(session, event, focusBoard)) || writingKey(session, event.key);
    if (handled) event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

export function showKeys() {
  const rows = KEYS.flatMap(([keys, effect]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, effect)]);
  openDialog("Keyboard", h("dl", { class: "key-list" }, ...rows));
}

/**
 * While steps are on show the player's board is out of sight, so no key may write in it.
 * @param {Session} session
 * @param {KeyboardEvent} event
 * @param {Element} target
 * @param {() => void} focusBoard
 */
function walkingKey(session, event, target, focusBoard) {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const move = STEPPING_KEYS[key];
  if (shiftKey || ctrlKey || metaKey) return false;
  if (target.matches("[role=gridcell]") && !key.startsWith("Page"))
    return key === " " || boardKey(session, event, focusBoard);
  if (move) session.coach.goTo((session.coach.help?.at ?? 0) + move);
  return Boolean(move);
}

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function historyKey(session, { key, shiftKey }) {
  const letter = key.toLowerCase();
  if (letter === "y" || (letter === "z" && shiftKey)) session.redo();
  else if (letter === "z") session.undo();
  return letter === "y" || letter === "z";
}

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 * @param {() => void} focusBoard
 */
function boardKey(session, { key, shiftKey }, focusBoard) {
  const { size } = session.board;
  const [cell, side] = [session.selected ?? 0, ARROWS[key]];
  const rowStart = cell - (cell % size);
  if (side && shiftKey && layerOf(session.tool)) actions.toggleWallBeside(session, side);
  else if (side) session.select(neighbour(cell, side, size) ?? cell);
  else if (key === "Home" || key === "End") session.select(key === "Home" ? rowStart : rowStart + size - 1);
  else if (key === " " && isPlaying(session.tool)) session.select(cell, session.tool === "play" ? "notes" : "play");
  else return key === " ";
  focusBoard();
  return true;
}

/**
 * @param {Session} session
 * @param {string} key
 */
function writingKey(session, key) {
  const { tool, selected } = session;
  const operator = OPERATOR_KEYS[key];
  if (selected === null || tool === "regions") return false;
  if (key === "Backspace" || key === "Delete") actions.erase(session);
  else if (tool === "cages" && /^\d$/.test(key)) actions.typeTargetDigit(session, key);
  else if (tool === "cages" && operator) actions.setOperator(session, operator);
  else if (tool === "cages" && key === "=") actions.cageAlone(session);
  else if (tool === "cages") return false;
  else if (actions.typeSymbol(session, key)) return true;
  else if (key === "0" || key === ".") actions.erase(session);
  else return false;
  return true;
}
