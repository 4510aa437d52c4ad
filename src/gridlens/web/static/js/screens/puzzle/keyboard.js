/** The keyboard on the puzzle screen, and the dialog that lists its keys. */

import { isHole } from "../../model/board.js";
import { neighbour, STEPS } from "../../model/partition.js";
import { isDrawn } from "../../model/rules.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import * as actions from "./actions.js";
import { aim, finishRule, typeRuleDigit, typeRuleValue } from "./rule-actions.js";
import { typeSumDigit } from "./run-actions.js";
import { onStroke, takesStrokes } from "./taps.js";
import { isPlaying, layerOf, picksBlocks, writesDigits } from "./tools.js";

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
  ["Space", "Switch between Play and Notes. While editing: a block, a sum's direction, or a cell of a rule"],
  ["Shift + arrow", "While editing: the wall, sign or clue on that side"],
  ["Enter", "Add the rule that you have drawn"],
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
  const { tool, pen } = session;
  const [cell, side] = [session.selected ?? 0, ARROWS[key]];
  const isAiming = pen?.sort.placement === "pair" || pen?.sort.placement === "side";
  if (side && shiftKey && layerOf(tool)) actions.toggleWallBeside(session, side);
  else if (side && shiftKey && isAiming) aim(session, STEPS[side]);
  else if (side) session.select(cellsBeyond(session, cell, side).at(0) ?? cell);
  else if (key === "Home" || key === "End") {
    session.select(cellsBeyond(session, cell, key === "Home" ? "left" : "right").at(-1) ?? cell);
  } else if (key === "Enter" && pen && isDrawn(pen.sort) && document.activeElement?.role === "gridcell")
    finishRule(session);
  else if (key !== " ") return false;
  else if (isPlaying(tool)) session.select(cell, tool === "play" ? "notes" : "play");
  else if (tool === "sums") session.turn(session.way === "right" ? "down" : "right");
  else if (takesStrokes(session) && !layerOf(tool)) onStroke(session, [cell]);
  focusBoard();
  return true;
}

/**
 * Those that the tool can select, the nearest first.
 * @param {Session} session
 * @param {number} cell
 * @param {Side} side
 */
function cellsBeyond({ board, tool }, cell, side) {
  const cells = [];
  for (let next = neighbour(cell, side, board); next !== null; next = neighbour(next, side, board)) cells.push(next);
  return cells.filter((each) => picksBlocks(tool) || !isHole(board, each));
}

/**
 * @param {Session} session
 * @param {string} key
 */
function writingKey(session, key) {
  const { tool, selected, pen, board } = session;
  const [operator, isDigit, value] = [
    OPERATOR_KEYS[key],
    /^\d$/.test(key),
    board.alphabet.indexOf(key.toUpperCase()) + 1,
  ];
  if ((selected === null && !pen) || tool === "regions") return false;
  if (key === "Backspace" || key === "Delete") actions.erase(session);
  else if (pen?.sort.hasValues && value) typeRuleValue(session, value);
  else if (pen && isDigit) typeRuleDigit(session, key);
  else if (tool === "sums" && isDigit) typeSumDigit(session, key);
  else if (tool === "cages" && isDigit) actions.typeTargetDigit(session, key);
  else if (tool === "cages" && operator) actions.setOperator(session, operator);
  else if (tool === "cages" && key === "=") actions.cageAlone(session);
  else if (!writesDigits(tool)) return false;
  else if (actions.typeSymbol(session, key)) return true;
  else if (key === "0" || key === ".") actions.erase(session);
  else return false;
  return true;
}
