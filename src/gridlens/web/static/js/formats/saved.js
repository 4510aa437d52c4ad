/** What the browser stores: games and their sources. Version 1 is read for ever; a change adds a version here. */

import { cellCount, emptyBoard, OPERATORS } from "../model/board.js";
import { SUBJECTS } from "../model/doubts.js";
import { Failure } from "../model/failure.js";
import { KINDS, MAX_SIDE } from "../model/kinds.js";
import { demand, fields, fraction, list, oneOf, optional, point, text, whole } from "./checks.js";
import { fitsSubject, readOthers } from "./doubts.js";
import { readFigure } from "./figures.js";
import { readFurtherRules, readRules } from "./puzzle-json.js";
import { readRecord } from "./records.js";
import { digitsFromWords } from "./untyped-doubts.js";

/** @import { Board } from "../model/board.js" */
/** @import { Game, Origin } from "../model/game.js" */
/** @import { Partition } from "../model/partition.js" */
/** @import { Overrides } from "../services/jobs.js" */

/**
 * Something that was read: enough to show it, and to read it again.
 * @typedef {object} Source
 * @property {string} id
 * @property {string} name
 * @property {ArrayBuffer | string} input The bytes that were sent, or an address.
 * @property {Overrides} overrides
 * @property {unknown[]} records As the service sent them.
 * @property {Crop | null} [crop] Where the input was cut from, if it was.
 * @property {Origin | null} [earlier] The reading that this one is meant to improve on.
 * @property {Origin | null} [home] For a puzzle that was read again, where it lies among the others of its file.
 */

/**
 * @typedef {object} Crop
 * @property {Source} whole With only the record of the picture that was cropped.
 * @property {[number, number][]} points As in an `Outline`.
 * @property {number} turns
 */

export const VERSION = 1;

/**
 * @param {unknown} value
 * @returns {Game}
 */
export function readGame(value) {
  const game = versioned(value);
  return {
    id: text(game.id, "id"),
    name: text(game.name, "name"),
    changed: whole(game.changed, "time", 0, 8.64e15),
    origin: optional(game.origin, readOrigin),
    board: readBoard(game.board),
    past: list(game.past, "history").map(readBoard),
    future: list(game.future, "history").map(readBoard),
  };
}

/**
 * The figure that a saved game last had. One that can't be read is no loss, since the service draws it again.
 * @param {unknown} game
 */
export function readGameFigure(game) {
  try {
    const { figure } = fields(game, "game");
    return { ...readFigure(figure), key: text(fields(figure, "figure").key, "figure") };
  } catch {
    return null;
  }
}

/**
 * @param {unknown} value
 * @returns {Source}
 */
export function readSource(value) {
  const source = versioned(value);
  const { kind, size, corners, page } = fields(source.overrides, "overrides");
  const records = list(source.records, "records");
  records.forEach(readRecord);
  return {
    id: text(source.id, "id"),
    name: text(source.name, "name"),
    input: source.input instanceof ArrayBuffer ? source.input : text(source.input, "input"),
    overrides: {
      kind: optional(kind, () => oneOf(kind, "kind", KINDS)),
      size: optional(size, () => whole(size, "size", 2, MAX_SIDE)),
      corners: optional(corners, () => list(corners, "corners", 4).map((corner) => point(corner, "corners"))),
      page: optional(page, () => whole(page, "page", 1)),
    },
    records,
    crop: optional(source.crop, readCrop),
    earlier: optional(source.earlier, readOrigin),
    home: optional(source.home, readOrigin),
  };
}

/** @param {unknown} value */
function readOrigin(value) {
  const { source, record, puzzle } = fields(value, "origin");
  return { source: text(source, "origin"), record: whole(record, "origin"), puzzle: whole(puzzle, "origin") };
}

/**
 * @param {unknown} value
 * @returns {Crop}
 */
function readCrop(value) {
  const crop = fields(value, "crop");
  return {
    whole: readSource({ ...fields(crop.whole, "crop"), version: VERSION }),
    points: list(crop.points, "crop", 4).map((corner) => point(corner, "crop")),
    turns: whole(crop.turns, "crop", 0, 3),
  };
}

/** @param {unknown} value */
function versioned(value) {
  const saved = fields(value, "record");
  if (whole(saved.version, "version", 1) > VERSION) {
    throw new Failure("This puzzle was saved by a newer gridlens. Upgrade this one to open it.");
  }
  return saved;
}

/**
 * @param {unknown} value
 * @returns {Board}
 */
function readBoard(value) {
  const saved = fields(value, "board");
  const blank = emptyBoard(readRules(saved));
  const [count, digits] = [cellCount(blank), blank.alphabet.length];
  /** @type {(name: string, most: number, from?: Record<string, unknown>) => number[]} */
  const perCell = (name, most, from = saved) => list(from[name], name, count).map((item) => whole(item, name, 0, most));
  const sums = (/** @type {string} */ way) => perCell(way, Number.MAX_SAFE_INTEGER, fields(saved.sums, "sums"));
  return {
    ...blank,
    givens: perCell("givens", digits),
    rules: readFurtherRules(saved.rules),
    ruleText: text(saved.ruleText ?? "", "rules"),
    blocks: blank.blocks && list(saved.blocks, "blocks", count).map((block) => oneOf(block, "blocks", [true, false])),
    sums: blank.sums && { right: sums("right"), down: sums("down") },
    regions: blank.regions && readPartition(saved.regions, count),
    cages: blank.cages && readPartition(saved.cages, count),
    targets: list(saved.targets, "targets", count).map((target) => optional(target, readTarget)),
    entries: perCell("entries", digits),
    marks: perCell("marks", 2 ** digits - 1),
    rubbed: saved.rubbed ? perCell("rubbed", 2 ** digits - 1) : blank.rubbed,
    revealed: readCellNumbers(saved.revealed, count),
    doubts: list(saved.doubts, "doubts").map((doubt) => readDoubt(doubt, blank)),
    unsure: oneOf(saved.unsure, "unsure", [true, false]),
  };
}

/** @param {unknown} value */
function readTarget(value) {
  const target = fields(value, "target");
  return { op: oneOf(target.op, "operator", OPERATORS), value: whole(target.value, "target") };
}

/**
 * @param {unknown} value
 * @param {Board} board
 */
function readDoubt(value, { givens, alphabet }) {
  const doubt = fields(value, "doubt");
  const subject = oneOf(doubt.subject, "doubt", SUBJECTS);
  const cells = readCellNumbers(doubt.cells, givens.length);
  demand(fitsSubject(subject, cells), "doubt");
  const confidence = fraction(doubt.confidence ?? 0, "doubt");
  const words = { seen: text(doubt.seen, "doubt"), used: text(doubt.used, "doubt") };
  const digits =
    optional(doubt.digits, (stored) => readDigits(stored, alphabet.length)) ?? digitsFromWords(alphabet, words);
  const covered = doubt.covered === true && { covered: true };
  return {
    subject,
    cells,
    ...words,
    digits: subject === "digit" ? digits : null,
    ...covered,
    confidence,
    ...readOthers(doubt),
  };
}

/**
 * @param {unknown} value
 * @param {number} size
 */
function readDigits(value, size) {
  const stored = fields(value, "doubt");
  const [seen, used] = [stored.seen, stored.used]
    .map((digit) => fields(digit, "doubt"))
    .map((digit) => ({ value: whole(digit.value, "doubt", 0, size), isEntry: digit.isEntry === true }));
  return { seen, used };
}

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {Partition}
 */
function readPartition(value, count) {
  const { labels, loose } = fields(value, "walls");
  return {
    labels: list(labels, "walls", count).map((label) => whole(label, "walls")),
    loose: list(loose, "walls").map((wall) => point(readCellNumbers(wall, count), "walls")),
  };
}

/**
 * @param {unknown} value
 * @param {number} count
 */
const readCellNumbers = (value, count) => list(value, "cells").map((cell) => whole(cell, "cell", 0, count - 1));
