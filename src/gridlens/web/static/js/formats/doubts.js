/** The doubts of a puzzle object, and how far its reading is trusted. They go wherever the puzzle goes. */

import { placeOf } from "../model/board.js";
import { isAboutEntry } from "../model/doubts.js";
import { demand, fields, fraction, list, oneOf, text, whole } from "./checks.js";
import { readCells, readPath } from "./grids.js";
import { digitsFromWords, subjectFromWords } from "./untyped-doubts.js";

/** @import { Board } from "../model/board.js" */
/** @import { Digit, Doubt, Subject } from "../model/doubts.js" */

const ABOUT = /** @type {const} */ (["digit", "covered", "clue", "wall", "block", "mark", "outside", "rule"]);

/**
 * What the user has not settled, as fields to add to the puzzle object.
 * @param {Board} board
 * @param {boolean} withEntries Without them, a doubt about one would give its digit away.
 */
export function doubtsToJson(board, withEntries) {
  const doubts = board.doubts
    .filter((doubt) => withEntries || !isAboutEntry(doubt))
    .map(({ subject, cells, seen, used, digits, covered, confidence, others }) => ({
      cells: cells.map((cell) => placeOf(cell, board.columns)),
      seen: digits ? digitToText(digits.seen, board) : seen,
      used: digits ? digitToText(digits.used, board) : used,
      confidence,
      about: covered ? "covered" : subject === "target" || subject === "sum" ? "clue" : subject,
      ...(others && { others }),
      ...(digits && { seen_digit: digitToJson(digits.seen), used_digit: digitToJson(digits.used) }),
    }));
  if (!doubts.length) return board.unsure ? { status: "unsure" } : {};
  return { status: board.unsure ? "unsure" : "solved", doubts };
}

/** @type {(digit: Digit, board: Board) => string} */
const digitToText = ({ value, isEntry }, { alphabet }) =>
  value ? (isEntry ? "entry " : "") + alphabet[value - 1] : "";

/** @param {Digit} digit */
const digitToJson = ({ value, isEntry }) => ({ value, is_entry: isEntry });

/**
 * @param {Board} board
 * @param {Record<string, unknown>} json The puzzle object that the board came from.
 * @returns {Board}
 */
export function withDoubts(board, json) {
  const doubts = list(json.doubts ?? [], "doubts")
    .map((doubt) => readDoubt(doubt, board))
    .flatMap((doubt) => (doubt.covered ? doubt.cells.map((cell) => ({ ...doubt, cells: [cell] })) : doubt))
    .filter(({ subject, cells }) => cells.length || subject === "rule");
  const status = json.status ?? (doubts.length ? "unsure" : "solved");
  // A reading that does not solve has earned no trust, so one correction must not pass its other doubts as well.
  const isUnproven = status !== "solved" && !doubts.every(isAboutEntry);
  return { ...board, doubts, unsure: status === "unsure" || isUnproven };
}

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Doubt}
 */
function readDoubt(value, board) {
  const json = fields(value, "doubt");
  const { alphabet } = board;
  const cells = (json.about === "outside" ? readPath : readCells)(json.cells, board);
  const words = { cells, seen: text(json.seen, "doubt"), used: text(json.used, "doubt") };
  const about = json.about ? oneOf(json.about, "doubt", ABOUT) : subjectFromWords(board, words);
  const digits = json.seen_digit
    ? { seen: readDigit(json.seen_digit, alphabet.length), used: readDigit(json.used_digit, alphabet.length) }
    : digitsFromWords(alphabet, words);
  const subject = about === "clue" ? (board.sums ? "sum" : "target") : about === "covered" ? "digit" : about;
  demand(fitsSubject(subject, cells) || (!cells.length && subject !== "wall"), "doubt");
  return {
    subject,
    ...words,
    digits: subject === "digit" ? digits : null,
    ...(about === "covered" && { covered: true }),
    confidence: fraction(json.confidence ?? 0, "doubt"),
    ...readOthers(json),
  };
}

/**
 * @param {Subject} subject
 * @param {number[]} cells
 */
export function fitsSubject(subject, { length }) {
  if (subject === "wall") return length === 2;
  return subject === "rule" || (length >= (subject === "outside" ? 2 : 1) && (subject !== "mark" || length <= 2));
}

/** @param {Record<string, unknown>} doubt */
export function readOthers(doubt) {
  const others = list(doubt.others ?? [], "doubt")
    .map((other) => fields(other, "doubt"))
    .map((other) => ({ text: text(other.text, "doubt"), confidence: fraction(other.confidence, "doubt") }));
  return others.length ? { others } : {};
}

/** @type {(value: unknown, size: number) => Digit} */
function readDigit(value, size) {
  const digit = fields(value, "doubt");
  return { value: whole(digit.value, "doubt", 0, size), isEntry: digit.is_entry === true };
}
