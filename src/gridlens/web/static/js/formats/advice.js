/** The service's checks, hints, explanations and offers, as the values that the page works with. */

import { KINDS, MAX_SIZE } from "../model/board.js";
import { demand, fields, list, oneOf, optional, text, whole } from "./checks.js";
import { readCells } from "./puzzle-json.js";
import { readVerdict } from "./records.js";

/** @import { Kind } from "../model/board.js" */
/** @import { Advice } from "../model/help.js" */
/** @import { Candidate, Step } from "../model/steps.js" */

/** @typedef {{ kind: Kind, size: number, difficulties: string[] }} Offer */

/**
 * @param {unknown} value
 * @param {number} size
 * @returns {Advice}
 */
export function readAdvice(value, size) {
  const json = fields(value, "advice");
  return {
    status: readVerdict(json, size).status,
    mistakes: readCells(json.mistakes ?? [], size),
    unclear: readCells(json.unclear ?? [], size),
    lostMarks: readCells(json.lost_marks ?? [], size),
    complete: json.complete === true,
    hint: optional(json.hint, (hint) => readHint(hint, size)),
    steps: list(json.steps ?? [], "steps").map((step) => readStep(step, size)),
    skipped: list(json.skipped ?? [], "skipped").map((item) => readCandidate(item, size)),
    grade: optional(json.grade, readGrade),
  };
}

/**
 * @param {unknown} value
 * @returns {Offer[]}
 */
export function readOffers(value) {
  return list(value, "offers").map((item) => {
    const { kind, size, difficulties } = fields(item, "offer");
    return {
      kind: oneOf(kind, "kind", KINDS),
      size: whole(size, "size", 2, MAX_SIZE),
      difficulties: list(difficulties, "difficulties").map((label) => text(label, "difficulty")),
    };
  });
}

/**
 * @param {unknown} value
 * @param {number} size
 */
function readHint(value, size) {
  const hint = fields(value, "hint");
  return { text: text(hint.text, "hint"), cells: readCells(hint.cells, size) };
}

/** @param {unknown} value */
function readGrade(value) {
  const { score, label } = fields(value, "grade");
  demand(typeof score === "number", "grade");
  return { score, label: text(label, "grade") };
}

/**
 * @param {unknown} value
 * @param {number} size
 * @returns {Step}
 */
function readStep(value, size) {
  const step = fields(value, "step");
  const candidates = (/** @type {unknown} */ items) => list(items, "step").map((item) => readCandidate(item, size));
  const links = list(step.links, "links").map((item) => {
    const { start, end, strong } = fields(item, "link");
    return { start: readCandidate(start, size), end: readCandidate(end, size), strong: strong === true };
  });
  return {
    technique: text(step.technique, "technique"),
    text: text(step.text, "step"),
    cells: readCells(step.cells, size),
    place: candidates(step.place),
    remove: candidates(step.remove),
    uses: candidates(step.uses),
    links,
    trial: step.trial === true,
  };
}

/**
 * @param {unknown} triple
 * @param {number} size
 * @returns {Candidate}
 */
function readCandidate(triple, size) {
  const [row, column, value] = list(triple, "candidate", 3);
  return { cell: readCells([[row, column]], size)[0], value: whole(value, "candidate", 1, size) };
}
