/** A cell in words, for screen readers. */

import { cellName, isHole, marksAt, operatorOf } from "../../model/board.js";
import { targetAround } from "../../model/edits.js";
import { figureOf } from "../../model/figure.js";
import { accusedCells } from "../../model/help.js";
import { areaAt, SIDES, stands, wallAt } from "../../model/partition.js";
import { runAt, WAY_NAMES, WAYS } from "../../model/runs.js";
import { isErasure, valuesAt } from "../../model/steps.js";

/** @import { Board, Operator } from "../../model/board.js" */
/** @import { Scene } from "../../model/help.js" */
/** @import { Partition } from "../../model/partition.js" */
/** @import { Candidate } from "../../model/steps.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<Operator, string>} */
export const OPERATOR_NAMES = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divide",
  "=": "alone",
  "?": "hidden sign",
};

/**
 * @param {Session} session
 * @param {number} cell
 * @param {Set<number>} [repeats]
 */
export function describeCell({ board, answer, verdict, tool, coach: { help } }, cell, repeats) {
  if (isHole(board, cell)) return describeHole(board, cell);
  const symbol = (/** @type {number} */ value) => board.alphabet[value - 1];
  const [given, entry, marks] = [board.givens[cell], board.entries[cell], marksAt(board, cell)];
  const shown = !given && answer?.cells.includes(cell) ? answer.solution[cell] : 0;
  const walls = tool === "regions" ? board.regions : (board.cages ?? board.regions);
  const parts = [
    given && `clue ${symbol(given)}`,
    entry && `your ${symbol(entry)}`,
    shown && `answer ${symbol(shown)}`,
    !(given || entry || shown) && (marks.length ? `notes ${marks.map(symbol).join(" ")}` : "empty"),
    accusedCells(help).includes(cell) && "wrong",
    help?.advice?.hint?.cells.includes(cell) && "look here",
    repeats?.has(cell) && "repeated",
    verdict?.clashes.some((clash) => clash.cells.includes(cell)) && "clashes",
    board.doubts.some((doubt) => doubt.cells.includes(cell)) && "doubtful",
    board.doubts.some((doubt) => doubt.covered && doubt.cells.includes(cell)) && "covered",
    describeCage(board, cell),
    walls && describeWalls(walls, cell, board),
    describeRules(board, cell),
  ];
  return `${cellName(cell, board.columns)}: ${parts.filter(Boolean).join(", ")}`;
}

/**
 * @param {Scene} scene
 * @param {number} cell
 */
export function describeInScene({ board, step }, cell) {
  if (isHole(board, cell)) return describeHole(board, cell);
  /** @type {(name: string, values: number[]) => string | false} */
  const listed = (name, values) =>
    values.some(Boolean) && `${name} ${values.map((value) => board.alphabet[value - 1]).join(" ")}`;
  const here = (/** @type {Candidate[]} */ candidates) => valuesAt(candidates, cell);
  const walls = board.cages ?? board.regions;
  const parts = [
    listed("clue", [board.givens[cell]]),
    listed("filled", [board.entries[cell]]),
    listed("candidates", marksAt(board, cell)),
    listed("pattern", here(step.uses)),
    listed(isErasure(step) ? "erase" : "ruled out", here(step.remove)),
    listed("place", here(step.place)),
    step.cells.includes(cell) && "look here",
    describeCage(board, cell),
    walls && describeWalls(walls, cell, board),
    describeRules(board, cell),
  ];
  return `${cellName(cell, board.columns)}: ${parts.filter(Boolean).join(", ") || "empty"}`;
}

/**
 * @param {Board} board
 * @param {number} cell
 */
function describeHole(board, cell) {
  const sums = WAYS.flatMap((way) => runAt(board, cell, way) ?? []).filter(({ sum }) => sum);
  const parts = [board.blocks ? "block" : "no cell", ...sums.map(({ sum, way }) => `${sum} ${WAY_NAMES[way]}`)];
  if (board.doubts.some((doubt) => doubt.cells.includes(cell))) parts.push("doubtful");
  return `${cellName(cell, board.columns)}: ${parts.join(", ")}`;
}

/**
 * Less the cage that the page describes itself.
 * @param {Board} board
 * @param {number} cell
 */
function describeRules(board, cell) {
  const parts = board.rules.length || board.sums ? (figureOf(board)?.spoken[cell]?.split("; ") ?? []) : [];
  const own = board.cages && targetAround(board, cell);
  return parts.filter((part) => !(own && part.startsWith(`cage ${own.value}`))).join(", ");
}

/**
 * @param {Board} board
 * @param {number} cell
 */
function describeCage(board, cell) {
  if (!board.cages) return "";
  const [target, count] = [targetAround(board, cell), areaAt(board.cages, cell).length];
  const clue = target ? `${target.value} ${OPERATOR_NAMES[operatorOf(board.kind, target, count)]}` : "with no clue";
  return count > 1 ? `cage ${clue} of ${count} cells` : `cage ${clue}`;
}

/**
 * @param {Partition} partition
 * @param {number} cell
 * @param {Board} board
 */
function describeWalls(partition, cell, board) {
  const sides = SIDES.filter((side) => {
    const wall = wallAt(cell, side, board);
    return wall && stands(partition, wall);
  });
  return sides.length ? `walls ${sides.join(" ")}` : "";
}
