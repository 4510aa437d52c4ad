/** The server's records, as the values that the page works with. */

import { demand, fields, list, oneOf, optional, point, text, whole } from "./checks.js";
import { withDoubts } from "./doubts.js";
import { boardFromJson, readCells, readGrid } from "./puzzle-json.js";

/** @import { Board } from "../model/board.js" */
/** @import { Fault } from "../model/faults.js" */
/** @import { Lattice } from "../drawing/lattice.js" */

/** @typedef {"solved" | "unsure" | "multiple" | "none" | "unfinished"} Status */
/** @typedef {{ status: Status, solution: number[] | null, clashes: Fault[] }} Verdict */
/** @typedef {{ board: Board, verdict: Verdict, lattice: Lattice | null }} Reading One puzzle as it was read. */
/** @typedef {{ url: string, width: number, height: number }} Preview Its size is that of the full picture. */
/** @typedef {{ title: string, text: string, url: string }} Stage */

/**
 * What came of one picture, PDF page or puzzle in text.
 * @typedef {object} Result
 * @property {number | null} page
 * @property {number | null} line
 * @property {string | null} error
 * @property {boolean} tooLarge Whether the error is a limit that was passed.
 * @property {Reading[]} readings
 * @property {Preview | null} preview
 * @property {Stage[]} stages
 */

/** @type {Status[]} */
const STATUSES = ["solved", "unsure", "multiple", "none", "unfinished"];

/** The server's messages are shared with the command line, whose options are controls here. */
const OPTION_WORDS = [
  ["give its corners with --corners", "mark its corners"],
  ["--kind reads it", "Choose its kind to read it"],
  ["give --size", "choose its size"],
  ["a line of --json", "JSON"],
];

/**
 * @param {unknown} value
 * @returns {Result}
 */
export function readRecord(value) {
  const record = fields(value, "record");
  demand(record.schema === 1, "schema");
  return {
    page: optional(record.page, (page) => whole(page, "page", 1)),
    line: optional(record.line, (line) => whole(line, "line", 1)),
    error: optional(record.error, readError),
    tooLarge: fields(record.error ?? {}, "error").code === "too_large",
    readings: list(record.puzzles, "puzzles").map(readReading),
    preview: optional(record.preview, readPreview),
    stages: list(record.stages ?? [], "stages").map(readStage),
  };
}

/** @param {unknown} value */
export function readError(value) {
  const message = text(fields(value, "error").message, "error");
  return OPTION_WORDS.reduce((reworded, [option, words]) => reworded.replace(option, words), message);
}

/**
 * Why a method or a format is not on offer. The remedy is left off, since the page shows the other choices.
 * @param {unknown} value
 */
export const readRefusal = (value) =>
  optional(value, (message) =>
    text(message, "refusal")
      .replace(/^The format \S+/, "It")
      .replace(/ Use .*/, ""),
  );

/**
 * @param {unknown} value
 * @param {number} size
 * @returns {Verdict}
 */
export function readVerdict(value, size) {
  const json = fields(value, "puzzle");
  const clashes = list(json.clashes ?? [], "clashes").map((clash) => fields(clash, "clash"));
  return {
    status: oneOf(json.status, "status", STATUSES),
    solution: optional(json.solution, (rows) => readGrid(rows, "solution", size)),
    clashes: clashes.map((clash) => ({ cells: readCells(clash.cells, size), text: text(clash.text, "clash") })),
  };
}

/**
 * @param {unknown} value
 * @returns {Reading}
 */
export function readReading(value) {
  const json = fields(value, "puzzle");
  const board = withDoubts(boardFromJson(json), json);
  const { size } = board;
  const verdict = readVerdict(json, size);
  const lattice = optional(json.lattice, (rows) =>
    list(rows, "lattice", size + 1).map((row) => list(row, "lattice", size + 1).map((at) => point(at, "lattice"))),
  );
  return { board, verdict, lattice };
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
