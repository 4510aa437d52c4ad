/** A board's clues by their place, to tell whether two readings are of one puzzle. */

import { cellsOf } from "./drawn.js";
import { areasOf } from "./partition.js";
import { runsOf } from "./runs.js";

/** @import { Board } from "./board.js" */
/** @import { Rule } from "./rules.js" */

/**
 * @param {Board} board
 * @returns {Map<string, string>}
 */
export function cluesOf(board) {
  const { kind, givens, targets, regions, rules } = board;
  /** @type {Map<string, string>} */
  const clues = new Map();
  for (const [cell, given] of givens.entries()) {
    if (targets[cell] || given) clues.set(String(cell), String(targets[cell]?.value ?? given));
  }
  for (const { way, cells, sum } of runsOf(board)) if (sum) clues.set(`${way} ${cells[0]}`, String(sum));
  for (const cells of kind === "suguru" ? areasOf(regions?.labels ?? []) : []) {
    clues.set(`region ${cells[0]}`, String(cells));
  }
  for (const rule of rules) {
    const cells = cellsOf(board, rule);
    if (cells.length) clues.set(placeOfRule(board, rule), `${rule.rule} ${cells} ${rule.value}`);
  }
  return clues;
}

/**
 * A sign that is turned round is in the same place, and a number at its line's other end is not.
 * @param {Board} board
 * @param {Rule} rule
 */
export function placeOfRule(board, rule) {
  const cells = cellsOf(board, rule);
  return cells.length === 2 ? `between ${cells.toSorted()}` : `${rule.rule} ${cells}`;
}
