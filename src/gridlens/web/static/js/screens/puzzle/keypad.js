/** The keys of the current tool. */

import { digitCount, isHole, marksAt, SIGNS } from "../../model/board.js";
import { targetAround } from "../../model/edits.js";
import { isOneSquare } from "../../model/kinds.js";
import { SIDES, stands, wallAt } from "../../model/partition.js";
import { WAY_NAMES, WAYS } from "../../model/runs.js";
import { setAvailable } from "../../ui/controls.js";
import { capitalised, fill, h } from "../../ui/dom.js";
import * as actions from "./actions.js";
import { OPERATOR_NAMES } from "./descriptions.js";
import { cellFace, key, numberKeys, SQUARE } from "./keys.js";
import { ruleKeys } from "./rule-keys.js";
import { chosenRun, toggleBlocks, typeSumDigit } from "./run-actions.js";
import { isPlaying, layerOf, writesDigits } from "./tools.js";
import { selectedCell } from "./typing.js";

/** @import { Operator } from "../../model/board.js" */
/** @import { Side } from "../../model/partition.js" */
/** @import { Key } from "./keys.js" */
/** @import { Session } from "./session.js" */

/** @type {Operator[]} */
const KENKEN_OPERATORS = ["+", "-", "*", "/", "?"];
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
    const { tool, board, selected, pen } = session;
    // Building keys anew would take the focus from them.
    const layout = String([
      tool,
      board.kind,
      board.alphabet,
      digitCount(board),
      pen?.sort.name,
      !pen?.replaces || tool !== "rules",
    ]);
    if (layout !== builtFor) {
      builtFor = layout;
      rows = rowsOf(session);
      element.className = `keypad ${tool}${rows.length > 1 ? " two-rows" : ""}`;
      fill(element, ...rows.map(keyRow));
    }
    for (const each of rows.flat()) each.refresh(selected);
  });
  return element;
}

/** @param {Key[]} keys */
function keyRow(keys) {
  const row = h("div", { class: "keys" }, ...keys.map(({ element }) => element));
  const count = keys.length;
  const wide = count > 10 || count === 4 || count === 8 ? 4 : count % 3 ? 5 : 3;
  row.style.setProperty("--narrow-columns", String(count > 10 ? Math.ceil(count / 2) : count));
  row.style.setProperty("--wide-columns", String(Math.min(count, wide)));
  return row;
}

/**
 * @param {Session} session
 * @returns {Key[][]}
 */
function rowsOf(session) {
  const { tool, board } = session;
  const symbols = board.alphabet.slice(0, digitCount(board));
  if (writesDigits(tool)) return [symbols.map((symbol, index) => valueKey(session, symbol, index + 1))];
  if (tool === "blocks") return [[blockKey(session)]];
  if (tool === "sums") return [numberKeys((digit) => typeSumDigit(session, digit)), wayKeys(session)];
  if (!layerOf(tool)) return ruleKeys(session);
  const walls = SIDES.map((side) => wallKey(session, side));
  if (tool === "regions") return [walls];
  const operators = board.kind === "kenken" ? KENKEN_OPERATORS.map((op) => operatorKey(session, op)) : [];
  const alone = key(cellFace(SQUARE), () => actions.cageAlone(session), "Cage of one cell");
  return [numberKeys((digit) => actions.typeTargetDigit(session, digit)), [...operators, alone, ...walls]];
}

/**
 * @param {Session} session
 * @param {string} symbol
 * @param {number} value
 * @returns {Key}
 */
function valueKey(session, symbol, value) {
  const { element } = key(symbol, () => actions.enterValue(session, value));
  const isIn = (/** @type {number} */ cell) => {
    const { board, tool } = session;
    if (tool === "notes") return marksAt(board, cell).includes(value);
    return (tool === "clues" ? board.givens : board.entries)[cell] === value;
  };
  const refresh = (/** @type {number | null} */ cell) => {
    const { board, tool } = session;
    const count = [...board.givens, ...board.entries].filter((digit) => digit === value).length;
    element.setAttribute("aria-pressed", String(cell !== null && isIn(cell)));
    element.classList.toggle("used-up", isPlaying(tool) && isOneSquare(board.kind) && count >= board.size);
  };
  return { element, refresh };
}

/**
 * @param {Session} session
 * @param {Operator} op
 */
function operatorKey(session, op) {
  const isSet = (/** @type {number | null} */ cell) => cell !== null && targetAround(session.board, cell)?.op === op;
  return key(SIGNS[op] || op, () => actions.setOperator(session, op), OPERATOR_NAMES[op], isSet);
}

/** @param {Session} session */
function blockKey(session) {
  const toggle = () => {
    const cell = selectedCell(session);
    if (cell !== null) toggleBlocks(session, [cell]);
  };
  return key("Block", toggle, undefined, (cell) => cell !== null && isHole(session.board, cell));
}

/** @param {Session} session */
const wayKeys = (session) =>
  WAYS.map((way) => {
    const isChosen = () => (chosenRun(session) ?? session).way === way;
    return key(capitalised(WAY_NAMES[way]), () => session.turn(way), undefined, isChosen);
  });

/**
 * @param {Session} session
 * @param {Side} side
 * @returns {Key}
 */
function wallKey(session, side) {
  const [label, edge] = WALL_KEYS[side];
  const { element } = key(cellFace(edge), () => actions.toggleWallBeside(session, side), label);
  const refresh = (/** @type {number | null} */ cell) => {
    const partition = session.board[layerOf(session.tool) ?? "cages"];
    const wall = cell === null ? null : wallAt(cell, side, session.board);
    element.setAttribute("aria-pressed", String(Boolean(partition && wall && stands(partition, wall))));
    setAvailable(element, Boolean(wall));
  };
  return { element, refresh };
}
