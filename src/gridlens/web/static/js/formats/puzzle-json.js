/** A board to and from the puzzle object of the service and the command line. */

import {
  boxShapes,
  emptyBoard,
  hasCages,
  KINDS,
  MAX_SIZE,
  numberAlphabet,
  OPERATORS,
  operatorOf,
  placeOf,
  range,
} from "../model/board.js";
import { areasOf, renumbered } from "../model/partition.js";
import { demand, fields, list, oneOf, optional, text, whole } from "./checks.js";

/** @import { Board, Operator, Rules } from "../model/board.js" */

/**
 * The clues alone. Two boards that are the same puzzle give the same JSON.
 * @param {Board} board
 */
export function puzzleToJson(board) {
  const { kind, size, box, regions, diagonal, alphabet } = board;
  return {
    kind,
    size,
    ...(box && { box }),
    ...(regions && { regions: toRows(regions.labels, size) }),
    ...(diagonal && { diagonal }),
    givens: toRows(board.givens, size),
    ...(board.cages && { cages: cagesToJson(board) }),
    ...(board.rules.length > 0 && { rules: board.rules }),
    ...(alphabet.join() !== numberAlphabet(size).join() && { alphabet }),
  };
}

/**
 * The player's digits and notes, as fields to add to the puzzle object.
 * @param {Board} board
 */
export const playToJson = ({ entries, marks, size }) => ({
  entries: toRows(entries, size),
  marks: toRows(marks, size),
});

/** @param {Board} board */
export const puzzleKey = (board) => JSON.stringify(puzzleToJson(board));

/**
 * @param {Board} board
 * @returns {{ cells: [number, number][], op: Operator, target: number }[]}
 */
function cagesToJson({ kind, size, cages, targets }) {
  return areasOf(cages?.labels ?? []).flatMap((area) => {
    const target = area.map((cell) => targets[cell]).find(Boolean);
    const cells = area.map((cell) => placeOf(cell, size));
    return target ? [{ cells, op: operatorOf(kind, target, area.length), target: target.value }] : [];
  });
}

/**
 * @param {number[]} values
 * @param {number} size
 */
export const toRows = (values, size) => range(size).map((row) => values.slice(row * size, (row + 1) * size));

/**
 * @param {unknown} value
 * @returns {Board}
 */
export function boardFromJson(value) {
  const json = fields(value, "puzzle");
  const blank = emptyBoard(readRules(json));
  const { size } = blank;
  const givens = readGrid(json.givens, "givens", size);
  const entries = optional(json.entries, (rows) => readGrid(rows, "entries", size)) ?? blank.entries;
  const marks = optional(json.marks, (rows) => readGrid(rows, "marks", size, 2 ** size - 1)) ?? blank.marks;
  const cages = list(json.cages ?? [], "cages");
  demand(hasCages(blank.kind) || !cages.length, "cages");
  return {
    ...blank,
    givens,
    rules: readFurtherRules(json.rules),
    entries: entries.map((entry, cell) => (givens[cell] ? 0 : entry)),
    marks,
    regions: blank.regions && { labels: renumbered(readLabels(json.regions, size)), loose: [] },
    ...(blank.cages && readCages(cages, blank)),
  };
}

/**
 * @param {Record<string, unknown>} json
 * @returns {Rules}
 */
export function readRules(json) {
  const kind = oneOf(json.kind, "kind", KINDS);
  const size = whole(json.size, "size", 2, kind === "kenken" ? 9 : MAX_SIZE);
  const boxed = kind === "sudoku" || (kind === "killer" && !json.regions);
  const box = boxed ? boxShapes(size).find((shape) => !json.box || String(shape) === String(json.box)) : null;
  demand(box !== undefined, "box");
  const alphabet = list(json.alphabet ?? numberAlphabet(size), "alphabet", size).map((sign) => text(sign, "alphabet"));
  demand(new Set(alphabet).size === size && alphabet.every((sign) => /^[0-9A-Z]{1,2}$/.test(sign)), "alphabet");
  return { kind, size, box, diagonal: oneOf(json.diagonal ?? false, "diagonal", [true, false]), alphabet };
}

/** @param {unknown} value */
export const readFurtherRules = (value) => list(value ?? [], "rules").map((rule) => fields(rule, "rules"));

/**
 * @param {unknown} rows
 * @param {string} name
 * @param {number} size
 * @returns {number[]} The values in reading order.
 */
export function readGrid(rows, name, size, most = size) {
  return list(rows, name, size).flatMap((row) => list(row, name, size).map((value) => whole(value, name, 0, most)));
}

/**
 * @param {unknown} cells
 * @param {number} size
 */
export function readCells(cells, size) {
  const numbers = list(cells, "cells").map((cell) => {
    const [row, column] = list(cell, "cell", 2).map((index) => whole(index, "cell", 0, size - 1));
    return row * size + column;
  });
  return numbers.sort((a, b) => a - b);
}

/**
 * @param {unknown} rows
 * @param {number} size
 */
function readLabels(rows, size) {
  const labels = list(rows, "regions", size).flatMap((row) => list(row, "regions", size));
  return labels.map((label) => whole(label, "regions", Number.MIN_SAFE_INTEGER));
}

/**
 * @param {unknown[]} cages
 * @param {Board} blank
 */
function readCages(cages, { kind, size, targets: none }) {
  const owners = range(size * size).fill(-1);
  const targets = [...none];
  for (const [number, value] of cages.entries()) {
    const cage = fields(value, "cage");
    const cells = readCells(cage.cells, size);
    demand(cells.length && cells.every((cell) => owners[cell] < 0), "cage");
    for (const cell of cells) owners[cell] = number;
    targets[cells[0]] = { op: oneOf(cage.op, "operator", OPERATORS), value: whole(cage.target, "target") };
  }
  // A KenKen prints a cell that is in no cage with walls all round; a Killer leaves such cells open.
  const labels = owners.map((owner, cell) => (owner < 0 && kind === "kenken" && cages.length ? -1 - cell : owner));
  return { cages: { labels: renumbered(labels), loose: [] }, targets };
}
