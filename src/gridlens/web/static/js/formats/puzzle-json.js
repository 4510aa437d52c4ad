/** A board to and from the puzzle object of the service and the command line. */

import {
  boxShapes,
  cellCount,
  digitCount,
  emptyBoard,
  numberAlphabet,
  OPERATORS,
  operatorOf,
  placeOf,
  range,
} from "../model/board.js";
import { FACTS, hasCages, KINDS } from "../model/kinds.js";
import { areasOf, renumbered } from "../model/partition.js";
import { demand, fields, list, oneOf, optional, text, whole } from "./checks.js";
import { readCells, readGrid, toRows } from "./grids.js";
import { openRunsToJson, runsToJson, withRuns } from "./runs-json.js";

/** @import { Board, Extent, Operator, Rules } from "../model/board.js" */

/**
 * The clues alone. Two boards that are the same puzzle give the same JSON.
 * @param {Board} board
 */
export function puzzleToJson(board) {
  const { kind, size, columns, box, regions, diagonal, alphabet } = board;
  const rules = [...board.rules, ...openRunsToJson(board)];
  return {
    kind,
    size,
    ...(columns !== size && { columns }),
    ...(box && { box }),
    ...(regions && { regions: toRows(regions.labels, board) }),
    ...(diagonal && { diagonal }),
    givens: toRows(board.givens, board),
    ...(board.cages && { cages: cagesToJson(board) }),
    ...(board.sums && { cages: runsToJson(board) }),
    ...(rules.length > 0 && { rules }),
    ...(alphabet.join() !== numberAlphabet(alphabet.length).join() && { alphabet }),
  };
}

/**
 * The player's digits and notes, as fields to add to the puzzle object. Moving a Suguru's walls can leave some too high.
 * @param {Board} board
 */
export function playToJson(board) {
  const digits = digitCount(board);
  const entries = board.entries.map((entry) => (entry > digits ? 0 : entry));
  const marks = board.marks.map((bits) => bits % 2 ** digits);
  return { entries: toRows(entries, board), marks: toRows(marks, board) };
}

/** @param {Board} board */
export const puzzleKey = (board) => JSON.stringify(puzzleToJson(board));

/**
 * @param {Board} board
 * @returns {{ cells: [number, number][], op: Operator, target: number }[]}
 */
function cagesToJson({ kind, columns, cages, targets }) {
  return areasOf(cages?.labels ?? []).flatMap((area) => {
    const target = area.map((cell) => targets[cell]).find(Boolean);
    const cells = area.map((cell) => placeOf(cell, columns));
    return target ? [{ cells, op: operatorOf(kind, target, area.length), target: target.value }] : [];
  });
}

/**
 * @param {unknown} value
 * @returns {Board}
 */
export function boardFromJson(value) {
  const json = fields(value, "puzzle");
  const blank = emptyBoard(readRules(json));
  const givens = readGrid(json.givens, "givens", blank);
  const entries = optional(json.entries, (rows) => readGrid(rows, "entries", blank)) ?? blank.entries;
  const allMarks = 2 ** blank.alphabet.length - 1;
  const marks = optional(json.marks, (rows) => readGrid(rows, "marks", blank, allMarks)) ?? blank.marks;
  const cages = list(json.cages ?? [], "cages");
  demand(hasCages(blank.kind) || blank.sums || !cages.length, "cages");
  const board = {
    ...blank,
    givens,
    rules: readFurtherRules(json.rules),
    entries: entries.map((entry, cell) => (givens[cell] ? 0 : entry)),
    marks,
    regions: blank.regions && { labels: renumbered(readLabels(json.regions, blank)), loose: [] },
    ...(blank.cages && readCages(cages, blank)),
  };
  return blank.sums ? withRuns(board, cages) : board;
}

/**
 * @param {Record<string, unknown>} json
 * @returns {Rules}
 */
export function readRules(json) {
  const kind = oneOf(json.kind, "kind", KINDS);
  const { smallest = 2, largest, isOblong, hasBoxes, hasRegions } = FACTS[kind];
  const size = whole(json.size, "size", smallest, largest);
  const columns = whole(json.columns ?? size, "columns", isOblong ? smallest : size, isOblong ? largest : size);
  const digits = FACTS[kind].digits ?? size;
  const boxed = hasBoxes && !(hasRegions && json.regions);
  const box = boxed ? boxShapes(digits).find((shape) => !json.box || String(shape) === String(json.box)) : null;
  demand(box !== undefined, "box");
  // A Suguru's digits come and go with its walls, so they are always numbers.
  const symbols = (kind !== "suguru" && json.alphabet) || numberAlphabet(digits);
  const alphabet = list(symbols, "alphabet", digits).map((sign) => text(sign, "alphabet"));
  demand(new Set(alphabet).size === digits && alphabet.every((sign) => /^[0-9A-Z]{1,2}$/.test(sign)), "alphabet");
  return { kind, size, columns, box, diagonal: oneOf(json.diagonal ?? false, "diagonal", [true, false]), alphabet };
}

/** @param {unknown} value */
export const readFurtherRules = (value) => list(value ?? [], "rules").map((rule) => fields(rule, "rules"));

/**
 * @param {unknown} rows
 * @param {Extent} extent
 */
function readLabels(rows, { size, columns }) {
  const labels = list(rows, "regions", size).flatMap((row) => list(row, "regions", columns));
  return labels.map((label) => whole(label, "regions", Number.MIN_SAFE_INTEGER));
}

/**
 * @param {unknown[]} cages
 * @param {Board} blank
 */
function readCages(cages, blank) {
  const owners = range(cellCount(blank)).fill(-1);
  const targets = [...blank.targets];
  for (const [number, value] of cages.entries()) {
    const cage = fields(value, "cage");
    const cells = readCells(cage.cells, blank);
    demand(cells.length && cells.every((cell) => owners[cell] < 0), "cage");
    for (const cell of cells) owners[cell] = number;
    targets[cells[0]] = { op: oneOf(cage.op, "operator", OPERATORS), value: whole(cage.target, "target") };
  }
  // A KenKen prints a cell that is in no cage with walls all round; a Killer leaves such cells open.
  const labels = owners.map((owner, cell) =>
    owner < 0 && blank.kind === "kenken" && cages.length ? -1 - cell : owner,
  );
  return { cages: { labels: renumbered(labels), loose: [] }, targets };
}
