/** What a reader may see drawn on a board, in its words, and the rules that those stand for. */

import { placeOf } from "./board.js";
import { settle } from "./doubts.js";
import { FACTS } from "./kinds.js";

/** @import { Board } from "./board.js" */
/** @import { Doubt } from "./doubts.js" */
/** @import { Rule } from "./rules.js" */

/** @type {Record<string, { rule: string, value?: number, isReversed?: boolean } | undefined>} Between two cells. */
const SIGNS = {
  ">": { rule: "greater-than" },
  v: { rule: "greater-than" },
  "<": { rule: "greater-than", isReversed: true },
  "^": { rule: "greater-than", isReversed: true },
  "white dot": { rule: "difference", value: 1 },
  "black dot": { rule: "ratio", value: 2 },
  X: { rule: "xv", value: 10 },
  V: { rule: "xv", value: 5 },
};
/** @type {Record<string, string | undefined>} In one cell. */
const FIGURES = { circle: "odd", ring: "odd", square: "even" };
export const DOTS = ["white dot", "black dot"];
const ON_EDGES = ["greater-than", "difference", "ratio", "xv", "pair-sum"];
export const PARITIES = ["odd", "even"];
export const OUTSIDE = ["skyscraper", "sandwich", "x-sum"];

/**
 * @param {Board} board
 * @param {Rule} rule
 * @returns {number[]} In the rule's own order.
 */
export function cellsOf({ columns }, rule, name = "cells") {
  const places = rule[name];
  return Array.isArray(places) ? places.filter(Array.isArray).map(([row, column]) => row * columns + column) : [];
}

/** @type {(names: string[], rule: Rule) => boolean} */
const isAmong = (names, { rule }) => names.includes(String(rule));

/** @param {Doubt} doubt */
const isOnAnEdge = ({ cells, seen, used }) => cells.length === 2 && seen !== "line" && used !== "line";

/**
 * Whether a rule is, or would be, what a doubted mark or number outside stands for.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {Rule} rule
 */
function standsFor(board, doubt, rule) {
  const cells = cellsOf(board, rule);
  if (doubt.subject === "outside") return isAmong(OUTSIDE, rule) && String(cells) === String(doubt.cells);
  if (doubt.subject !== "mark" || isAmong(OUTSIDE, rule) || isAmong(ON_EDGES, rule) !== isOnAnEdge(doubt)) return false;
  return doubt.cells.every((cell) => cells.includes(cell));
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
export const ruleInDoubt = (board, doubt) => board.rules.find((rule) => standsFor(board, doubt, rule)) ?? null;

/**
 * A page may print its dots in each other's colours, or all in black. The dots that the board has tell if it does.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 */
function signFor(board, doubt, text) {
  if (!DOTS.includes(text)) return SIGNS[text];
  const other = DOTS[1 - DOTS.indexOf(text)];
  const has = (/** @type {string} */ dot) => board.rules.some(({ rule }) => rule === SIGNS[dot]?.rule);
  const isSwapped = DOTS.includes(doubt.used)
    ? ruleInDoubt(board, doubt)?.rule !== SIGNS[doubt.used]?.rule
    : has(other) && !has(text);
  return SIGNS[isSwapped ? other : text];
}

/**
 * The name of the rule that a doubt is about, or else of the one that would most likely go in its place.
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function ruleNameFor(board, doubt) {
  const like = doubt.subject === "outside" ? OUTSIDE : isOnAnEdge(doubt) ? ON_EDGES : [];
  const names = [
    ruleInDoubt(board, doubt)?.rule,
    signFor(board, doubt, doubt.seen)?.rule,
    board.rules.find((rule) => isAmong(like, rule))?.rule,
    like.find((name) => name === FACTS[board.kind].ownRule),
  ];
  return names.find((name) => typeof name === "string") ?? null;
}

/**
 * Add a rule, remove one, or put one in another's place. That settles the doubts about its marks.
 * @param {Board} board
 * @param {Rule | null} old
 * @param {Rule | null} rule
 * @returns {Board}
 */
export function withRule(board, old, rule) {
  const at = board.rules.findIndex((each) => JSON.stringify(each) === JSON.stringify(old));
  const added = rule ? [rule] : [];
  const rules = at < 0 ? [...board.rules, ...added] : board.rules.toSpliced(at, 1, ...added);
  return settle({ ...board, rules }, (doubt) => {
    if (doubt.subject === "rule") return doubt.used === old?.rule && !rules.some((each) => each.rule === doubt.used);
    const [was, is] = [old, rule].map((each) => Boolean(each && standsFor(board, doubt, each)));
    // One rule may hold every odd cell, and changing one of them says nothing of the others.
    return rule && isAmong(PARITIES, rule) ? was !== is : was || is;
  });
}

/**
 * Put another reading in the place of a doubted mark or number outside.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 * @returns {Board | null} Null if that alone makes no rule, as a piece of a line doesn't.
 */
export function withDrawn(board, doubt, text) {
  const old = ruleInDoubt(board, doubt);
  const cells = doubt.cells.map((cell) => placeOf(cell, board.columns));
  if (doubt.subject === "outside") {
    const rule = ruleNameFor(board, doubt);
    if (!rule || !/^\d{0,3}$/.test(text)) return null;
    return withRule(board, old, text ? { rule, cells, value: Number(text) } : null);
  }
  if (!isOnAnEdge(doubt)) return cells.length === 1 ? withFigure(board, old, cells[0], text) : null;
  if (!text) return withRule(board, old, null);
  if (!Object.hasOwn(SIGNS, text) || ![1, board.columns].includes(doubt.cells[1] - doubt.cells[0])) return null;
  const { isReversed, ...sign } = signFor(board, doubt, text) ?? {};
  return withRule(board, old, { ...sign, cells: isReversed ? cells.toReversed() : cells });
}

/**
 * A circle may also be a thermometer's bulb, so a figure is only taken for a parity among others of its sort.
 * @param {Board} board
 * @param {Rule | null} old
 * @param {[number, number]} place
 * @param {string} text
 */
function withFigure(board, old, place, text) {
  const name = board.rules.some(({ rule }) => rule === FIGURES[text]) ? FIGURES[text] : null;
  if (old ? !isAmong(PARITIES, old) || (text && !name) : !name) return null;
  const others = Array.isArray(old?.cells) ? old.cells.filter((each) => String(each) !== String(place)) : [];
  const cleared = old ? withRule(board, old, others.length ? { ...old, cells: others } : null) : board;
  return name ? withRule(cleared, null, { rule: name, cells: [place] }) : cleared;
}
