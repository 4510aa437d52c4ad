/** The keys for the rule in hand, which follow from its fields and from where it may lie. */

import { digitCount } from "../../model/board.js";
import { isDrawn, SLANTING, STRAIGHT } from "../../model/rules.js";
import { capitalised } from "../../ui/dom.js";
import { cellFace, key, numberKeys } from "./keys.js";
import { aim, finishRule, typeRuleDigit, typeRuleValue } from "./rule-actions.js";
import { showRuleList } from "./rule-list.js";

/** @import { Pen, Sort } from "../../model/rules.js" */
/** @import { Key } from "./keys.js" */
/** @import { Session } from "./session.js" */

const SIDE_NAMES = ["above", "on the right", "below", "on the left"];
const CORNER_NAMES = ["top left", "top right", "bottom right", "bottom left"].map((corner) => `at the ${corner}`);

/** @type {Record<Sort["placement"], string>} */
const INSTRUCTIONS = {
  board: "",
  cells: "Tap its cells",
  line: "Tap its cells in order, or hold and drag",
  pair: "Tap between two cells",
  corner: "Tap a corner",
  side: "Tap a place round the edge",
  diagonal: "Tap a place round the edge, and again for the other diagonal",
};

/** @param {Pen} pen */
export function penHelp({ sort, number, values }) {
  const typed = [number, ...values].join(" ").trim();
  const typing = sort.usual.length > 1 ? "" : sort.hasValues ? "digits" : sort.number;
  const steps = [
    INSTRUCTIONS[sort.placement],
    // Two areas are paired cell by cell, which their drawing doesn't show.
    sort.placement === "cells" && sort.lists[1] && `then those of its ${sort.lists[1]}, in the same order`,
    typing && `type ${sort.usual.length ? "any other" : "its"} ${typing}`,
  ];
  const state = isDrawn(sort) && typed ? ` (${typed})` : "";
  return `${capitalised(sort.term)}: ${steps.filter(Boolean).join(", and ").replace("T", "t")}${state}. ${sort.sentence}`;
}

/**
 * @param {Session} session
 * @returns {Key[][]}
 */
export function ruleKeys(session) {
  const { pen, board, tool } = session;
  const list =
    tool === "rules" ? [key(pen ? "List" : "Choose a rule", () => showRuleList(session), "List of rules")] : [];
  if (!pen) return [list];
  const { sort } = pen;
  const values = board.alphabet.slice(0, digitCount(board)).map((symbol, at) => {
    const isIn = () => Boolean(session.pen?.values.includes(at + 1));
    return key(symbol, () => typeRuleValue(session, at + 1), undefined, isIn);
  });
  const numbers = sort.number && sort.usual.length < 2 ? numberKeys((digit) => typeRuleDigit(session, digit)) : [];
  const rows = [
    sort.hasValues ? values : numbers,
    [...(isDrawn(sort) ? drawingKeys : aimingKeys)(session, sort), ...list],
  ];
  return rows.filter((row) => row.length);
}

/**
 * @param {Session} session
 * @param {Sort} sort
 */
function drawingKeys(session, { lists }) {
  const change = (/** @type {(pen: Pen) => Partial<Pen>} */ changes) => () =>
    session.hold(session.pen && { ...session.pen, ...changes(session.pen) });
  const choices = lists.map((name, list) =>
    key(
      capitalised(name),
      change(() => ({ list })),
      undefined,
      () => session.pen?.list === list,
    ),
  );
  const clear = key(
    "Clear",
    change(() => ({ lists: lists.map(() => []), list: 0 })),
  );
  const add = key(session.pen?.replaces ? "Keep" : "Add", () => finishRule(session));
  add.element.classList.add("primary");
  return [...(lists.length > 1 ? choices : []), clear, add];
}

/**
 * @param {Session} session
 * @param {Sort} sort
 */
function aimingKeys(session, { placement, term }) {
  const isStraight = placement === "pair" || placement === "side";
  return (isStraight ? STRAIGHT : SLANTING).map(([down, right], at) => {
    const label = `${capitalised(term)} ${(isStraight ? SIDE_NAMES : CORNER_NAMES)[at]}`;
    const face = cellFace(`M${12 + 7 * right} ${12 + 7 * down}l${2 * right} ${2 * down}`);
    return key(face, () => aim(session, [down, right]), label);
  });
}
