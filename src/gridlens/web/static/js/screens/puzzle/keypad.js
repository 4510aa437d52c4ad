/** The keys of the current tool. */

import { marksAt, SIGNS } from "../../model/board.js";
import { targetAround } from "../../model/edits.js";
import { SIDES, stands, wallAt } from "../../model/partition.js";
import { setAvailable } from "../../ui/controls.js";
import { fill, h, svg } from "../../ui/dom.js";
import * as actions from "./actions.js";
import { OPERATOR_NAMES } from "./descriptions.js";
import { isPlaying, layerOf } from "./tools.js";

/** @import { Operator } from "../../model/board.js" */
/** @import { Side } from "../../model/partition.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ element: HTMLElement, refresh: (cell: number | null) => void }} Key */

/** @type {Operator[]} */
const KENKEN_OPERATORS = ["+", "-", "*", "/", "?"];
const SQUARE = "M4 4h16v16H4z";
/** @type {Record<Side, [string, string]>} */
const WALL_KEYS = {
  up: ["Wall above", "M4 4h16"],
  right: ["Wall on the right", "M20 4v16"],
  down: ["Wall below", "M4 20h16"],
  left: ["Wall on the left", "M4 4v16"],
};

/** @param {Session} session */
export function keypad(session) {
  const element = h("div", { role: "group", "aria-label": "Keypad" });
  let builtFor = "";
  /** @type {Key[][]} */
  let rows = [];
  session.watch(() => {
    const { tool, board, selected } = session;
    // Building keys anew would take the focus from them.
    const layout = `${tool} ${board.kind} ${board.alphabet}`;
    if (layout !== builtFor) {
      builtFor = layout;
      rows = rowsOf(session);
      element.className = `keypad ${tool}`;
      fill(element, ...rows.map(keyRow));
    }
    for (const key of rows.flat()) key.refresh(selected);
  });
  return element;
}

/** @param {Key[]} keys */
function keyRow(keys) {
  const row = h("div", { class: "keys" }, ...keys.map((key) => key.element));
  const count = keys.length;
  row.style.setProperty("--narrow-columns", String(count > 10 ? Math.ceil(count / 2) : count));
  row.style.setProperty("--wide-columns", String(count > 10 || count === 4 || count === 8 ? 4 : count % 3 ? 5 : 3));
  return row;
}

/**
 * @param {Session} session
 * @returns {Key[][]}
 */
function rowsOf(session) {
  const { tool, board } = session;
  if (!layerOf(tool)) return [board.alphabet.map((symbol, index) => valueKey(session, symbol, index + 1))];
  const walls = SIDES.map((side) => wallKey(session, side));
  if (tool === "regions") return [walls];
  const digits = [..."1234567890"].map((digit) => ({
    element: keyButton(digit, () => actions.typeTargetDigit(session, digit)),
    refresh() {},
  }));
  const operators = board.kind === "kenken" ? KENKEN_OPERATORS.map((op) => operatorKey(session, op)) : [];
  const alone = keyButton(cellFace(SQUARE), () => actions.cageAlone(session), "Cage of one cell");
  return [digits, [...operators, { element: alone, refresh() {} }, ...walls]];
}

/**
 * @param {string | SVGElement} face
 * @param {() => void} onclick
 * @param {string} [label]
 */
const keyButton = (face, onclick, label) =>
  h("button", { type: "button", class: "key", "data-repeats": true, onclick, "aria-label": label, title: label }, face);

/**
 * @param {Session} session
 * @param {string} symbol
 * @param {number} value
 * @returns {Key}
 */
function valueKey(session, symbol, value) {
  const element = keyButton(symbol, () => actions.enterValue(session, value));
  const isIn = (/** @type {number} */ cell) => {
    const { board, tool } = session;
    if (tool === "notes") return marksAt(board, cell).includes(value);
    return (tool === "clues" ? board.givens : board.entries)[cell] === value;
  };
  const refresh = (/** @type {number | null} */ cell) => {
    const { board, tool } = session;
    const count = [...board.givens, ...board.entries].filter((digit) => digit === value).length;
    element.setAttribute("aria-pressed", String(cell !== null && isIn(cell)));
    element.classList.toggle("used-up", isPlaying(tool) && count >= board.size);
  };
  return { element, refresh };
}

/**
 * @param {Session} session
 * @param {Operator} op
 * @returns {Key}
 */
function operatorKey(session, op) {
  const element = keyButton(SIGNS[op] || op, () => actions.setOperator(session, op), OPERATOR_NAMES[op]);
  const isSet = (/** @type {number} */ cell) => targetAround(session.board, cell)?.op === op;
  return { element, refresh: (cell) => element.setAttribute("aria-pressed", String(cell !== null && isSet(cell))) };
}

/** @param {string} walls */
function cellFace(walls) {
  const lines = [svg("path", { class: "faint", d: SQUARE }), svg("path", { class: "bold", d: walls })];
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...lines);
}

/**
 * @param {Session} session
 * @param {Side} side
 * @returns {Key}
 */
function wallKey(session, side) {
  const [label, edge] = WALL_KEYS[side];
  const element = keyButton(cellFace(edge), () => actions.toggleWallBeside(session, side), label);
  const refresh = (/** @type {number | null} */ cell) => {
    const partition = session.board[layerOf(session.tool) ?? "cages"];
    const wall = cell === null ? null : wallAt(cell, side, session.board.size);
    element.setAttribute("aria-pressed", String(Boolean(partition && wall && stands(partition, wall))));
    setAvailable(element, Boolean(wall));
  };
  return { element, refresh };
}
