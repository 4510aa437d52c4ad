/** The service's records, as the values that the page works with. */

import { demand, fields, fraction, list, oneOf, optional, point, text, whole } from "./checks.js";
import { withDoubts } from "./doubts.js";
import { readCells, readGrid } from "./grids.js";
import { boardFromJson } from "./puzzle-json.js";

/** @import { Board } from "../model/board.js" */
/** @import { Fault } from "../model/faults.js" */
/** @import { Lattice } from "../drawing/lattice.js" */

/** @typedef {"solved" | "unsure" | "multiple" | "none" | "unfinished"} Status */
/** @typedef {{ status: Status, solution: number[] | null, clashes: Fault[] }} Verdict */
/**
 * One puzzle as it was read. `tile` is the share of a cell's side that its box takes in the picture.
 * @typedef {{ board: Board, verdict: Verdict, lattice: Lattice | null, tile: number, notes: string[] }} Reading
 */
/** @typedef {{ url: string, width: number, height: number }} Preview Its size is that of the full picture. */
/** @typedef {{ title: string, text: string, url: string }} Stage */
/** @typedef {"corners" | "kind" | "size"} Option What the user can overrule in a reading. */

/**
 * What came of one picture, PDF page or puzzle in text.
 * @typedef {object} Result
 * @property {number | null} page
 * @property {number | null} line
 * @property {string | null} error
 * @property {boolean} tooLarge Whether the error is a limit that was passed.
 * @property {Option[]} options Those that may get past the error.
 * @property {Reading[]} readings
 * @property {Preview | null} preview
 * @property {Stage[]} stages
 * @property {string[]} notes
 * @property {string[]} leftOut Sentences on the grids beside the puzzles that gave none.
 */

/** @type {Status[]} */
const STATUSES = ["solved", "unsure", "multiple", "none", "unfinished"];

/** @type {Option[]} */
const OPTIONS = ["corners", "kind", "size"];

/**
 * @param {unknown} value
 * @returns {Result}
 */
export function readRecord(value) {
  const record = fields(value, "record");
  demand(record.schema === 1, "schema");
  const { code, options } = fields(record.error ?? {}, "error");
  return {
    page: optional(record.page, (page) => whole(page, "page", 1)),
    line: optional(record.line, (line) => whole(line, "line", 1)),
    error: optional(record.error, readError),
    tooLarge: code === "too_large",
    options: OPTIONS.filter((option) => list(options ?? [], "options").includes(option)),
    readings: list(record.puzzles, "puzzles").map(readReading),
    preview: optional(record.preview, readPreview),
    notes: readNotes(record.notes),
    leftOut: [...new Set(readNotes(record.left_out))].map((reason) => `Another grid was left out. ${reason}`),
    stages: list(record.stages ?? [], "stages").map(readStage),
  };
}

/** @param {unknown} value */
const readNotes = (value) => list(value ?? [], "notes").map((note) => text(note, "notes"));

/** @param {unknown} value */
export const readError = (value) => text(fields(value, "error").message, "error");

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Verdict}
 */
export function readVerdict(value, board) {
  const json = fields(value, "puzzle");
  const clashes = list(json.clashes ?? [], "clashes").map((clash) => fields(clash, "clash"));
  return {
    status: oneOf(json.status, "status", STATUSES),
    solution: optional(json.solution, (rows) => readGrid(rows, "solution", board)),
    clashes: clashes.map((clash) => ({ cells: readCells(clash.cells, board), text: text(clash.text, "clash") })),
  };
}

/**
 * @param {unknown} value
 * @returns {Reading}
 */
export function readReading(value) {
  const json = fields(value, "puzzle");
  const board = withDoubts(boardFromJson(json), json);
  const { size, columns } = board;
  const verdict = readVerdict(json, board);
  const lattice = optional(json.lattice, (rows) =>
    list(rows, "lattice", size + 1).map((row) => list(row, "lattice", columns + 1).map((at) => point(at, "lattice"))),
  );
  return { board, verdict, lattice, tile: fraction(json.tile ?? 1, "tile"), notes: readNotes(json.notes) };
}

/**
 * @param {unknown} value
 * @returns {Preview}
 */
function readPreview(value) {
  const { url, width, height } = fields(value, "preview");
  return { url: pictureUrl(url), width: whole(width, "preview", 1), height: whole(height, "preview", 1) };
}

/**
 * @param {unknown} value
 * @returns {Stage}
 */
function readStage(value) {
  const stage = fields(value, "stage");
  return { title: text(stage.title, "stage"), text: text(stage.text, "stage"), url: pictureUrl(stage.url) };
}

/** @param {unknown} value */
function pictureUrl(value) {
  const url = text(value, "picture");
  demand(url.startsWith("data:image/"), "picture");
  return url;
}
