/** The service's checks, hints, explanations and offers, as the values that the page works with. */

import { KINDS, MAX_SIDE } from "../model/kinds.js";
import { demand, fields, list, oneOf, optional, text, whole } from "./checks.js";
import { readCells } from "./grids.js";
import { readVerdict } from "./records.js";

/** @import { Board } from "../model/board.js" */
/** @import { Kind } from "../model/kinds.js" */
/** @import { Advice } from "../model/help.js" */
/** @import { Candidate, Step } from "../model/steps.js" */

/** @typedef {{ kind: Kind, size: number, isUsual: boolean, difficulties: string[] }} Offer */

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Advice}
 */
export function readAdvice(value, board) {
  const json = fields(value, "advice");
  return {
    status: readVerdict(json, board).status,
    mistakes: readCells(json.mistakes ?? [], board),
    unclear: readCells(json.unclear ?? [], board),
    lostMarks: readCells(json.lost_marks ?? [], board),
    complete: json.complete === true,
    hint: optional(json.hint, (hint) => readHint(hint, board)),
    steps: list(json.steps ?? [], "steps").map((step) => readStep(step, board)),
    skipped: list(json.skipped ?? [], "skipped").map((item) => readCandidate(item, board)),
    grade: optional(json.grade, readGrade),
  };
}

/**
 * @param {unknown} value
 * @returns {Offer[]}
 */
export function readOffers(value) {
  return list(value, "offers").map((item) => {
    const { kind, size, usual, difficulties } = fields(item, "offer");
    return {
      kind: oneOf(kind, "kind", KINDS),
      size: whole(size, "size", 2, MAX_SIDE),
      isUsual: usual === true,
      difficulties: list(difficulties, "difficulties").map((label) => text(label, "difficulty")),
    };
  });
}

/**
 * @param {unknown} value
 * @param {Board} board
 */
function readHint(value, board) {
  const hint = fields(value, "hint");
  return { text: text(hint.text, "hint"), cells: readCells(hint.cells, board) };
}

/** @param {unknown} value */
function readGrade(value) {
  const { score, label } = fields(value, "grade");
  demand(typeof score === "number", "grade");
  return { score, label: text(label, "grade") };
}

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Step}
 */
function readStep(value, board) {
  const step = fields(value, "step");
  const candidates = (/** @type {unknown} */ items) => list(items, "step").map((item) => readCandidate(item, board));
  const links = list(step.links, "links").map((item) => {
    const { start, end, strong } = fields(item, "link");
    return { start: readCandidate(start, board), end: readCandidate(end, board), strong: strong === true };
  });
  return {
    technique: text(step.technique, "technique"),
    text: text(step.text, "step"),
    cells: readCells(step.cells, board),
    place: candidates(step.place),
    remove: candidates(step.remove),
    uses: candidates(step.uses),
    links,
    trial: step.trial === true,
  };
}

/**
 * @param {unknown} triple
 * @param {Board} board
 * @returns {Candidate}
 */
function readCandidate(triple, board) {
  const [row, column, value] = list(triple, "candidate", 3);
  return { cell: readCells([[row, column]], board)[0], value: whole(value, "candidate", 1, board.alphabet.length) };
}
