/** The doubts of a puzzle object, and how far its reading is trusted. They go wherever the puzzle goes. */

import { placeOf } from "../model/board.js";
import { isAboutEntry, subjectOf } from "../model/doubts.js";
import { fields, fraction, list, text } from "./checks.js";
import { readCells } from "./puzzle-json.js";

/** @import { Board } from "../model/board.js" */
/** @import { Doubt } from "../model/doubts.js" */

/**
 * What the user has not settled, as fields to add to the puzzle object.
 * @param {Board} board
 * @param {boolean} withEntries Without them, a doubt about one would give its digit away.
 */
export function doubtsToJson(board, withEntries) {
  const doubts = board.doubts
    .filter((doubt) => withEntries || !isAboutEntry(doubt))
    .map(({ subject, cells, seen, used, confidence }) => ({
      cells: cells.map((cell) => placeOf(cell, board.size)),
      seen,
      used,
      confidence,
      ...(subject === "rule" && { about: subject }),
    }));
  if (!doubts.length) return board.unsure ? { status: "unsure" } : {};
  return { status: board.unsure ? "unsure" : "solved", doubts };
}

/**
 * @param {Board} board
 * @param {Record<string, unknown>} json The puzzle object that the board came from.
 * @returns {Board}
 */
export function withDoubts(board, json) {
  const doubts = list(json.doubts ?? [], "doubts")
    .map((doubt) => readDoubt(doubt, board))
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
  const { cells, seen, used, confidence, about } = fields(value, "doubt");
  const doubt = { cells: readCells(cells, board.size), seen: text(seen, "doubt"), used: text(used, "doubt") };
  const subject = about === "rule" ? about : subjectOf(board, doubt);
  return { subject, ...doubt, confidence: fraction(confidence ?? 0, "doubt") };
}
