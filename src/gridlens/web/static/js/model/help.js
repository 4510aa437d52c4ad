/** A check, a hint or an explanation that is on show, and what it marks on the board. */

import { puzzleKey } from "../formats/puzzle-json.js";
import { digitDoubtAt, entryDoubtAt } from "./doubts.js";
import { withoutMarks } from "./edits.js";
import { isErasure, replayed } from "./steps.js";

/** @import { Status } from "../formats/records.js" */
/** @import { Board } from "./board.js" */
/** @import { Candidate, Step } from "./steps.js" */

/** @typedef {"check" | "hint" | "explain"} Topic */

/**
 * What the service said. Each topic leaves some of it empty.
 * @typedef {object} Advice
 * @property {Status} status
 * @property {number[]} mistakes
 * @property {number[]} unclear Entries to ask about, never to accuse.
 * @property {number[]} lostMarks The cells whose full list of notes lacks the right digit.
 * @property {boolean} complete
 * @property {{ text: string, cells: number[] } | null} hint
 * @property {Step[]} steps
 * @property {Candidate[]} skipped What a hint's steps take as ruled out, since the notes show it.
 * @property {{ score: number, label: string } | null} grade
 */

/**
 * @typedef {object} Help
 * @property {Topic} topic
 * @property {number} level The stage of a hint, from 1.
 * @property {Board} board The one that was asked about.
 * @property {number[]} position Its entries and revealed cells.
 * @property {Advice | null} advice While a hint's next stage is awaited, that of the stage before.
 * @property {boolean} waiting
 * @property {string | null} trouble
 * @property {number} at The step on show.
 * @property {Help} [checked] The check as it came, once the entries have changed since.
 */

/** @typedef {{ board: Board, step: Step }} Scene A step, and the board to draw it on. */

export const LAST_LEVEL = 3;

/**
 * What still holds once the board has changed.
 * @param {Help} help
 * @param {Board} board
 * @returns {Help | null}
 */
export function helpAfter(help, board) {
  const checked = help.checked ?? help;
  const { topic, advice, board: before } = checked;
  const play = (/** @type {Board} */ { entries, revealed, doubts, unsure, marks }) =>
    JSON.stringify([entries, revealed, doubts, unsure, advice?.lostMarks.map((cell) => marks[cell])]);
  if (puzzleKey(board) !== puzzleKey(before)) return null;
  if (topic === "explain" || play(board) === play(before)) return checked;
  if (topic === "hint" || !advice) return null;
  // Mending one mistake must not hide the others.
  const isUnchanged = (/** @type {number} */ cell) =>
    board.entries[cell] === before.entries[cell] && !entryDoubtAt(board, cell) === !entryDoubtAt(before, cell);
  const mistakes = advice.mistakes.filter(isUnchanged);
  const unclear = advice.unclear.filter((cell) => isUnchanged(cell) && (board.unsure || digitDoubtAt(board, cell)));
  const lostMarks = advice.lostMarks.filter((cell) => isUnchanged(cell) && board.marks[cell] === before.marks[cell]);
  return mistakes.length || unclear.length || lostMarks.length
    ? { ...checked, checked, board, advice: { ...advice, mistakes, unclear, lostMarks } }
    : null;
}

/**
 * @param {Help | null} help
 * @returns {Scene | null}
 */
export function sceneOf(help) {
  const step = help?.advice?.steps[help.at];
  if (!help?.advice || !step) return null;
  const { topic, board, position, advice, at } = help;
  if (isErasure(step)) return { board: { ...board, marks: board.marks.map(() => 0), revealed: [] }, step };
  const entries = position.map((entry, cell) => (topic === "hint" && !advice.unclear.includes(cell) ? entry : 0));
  return { board: withoutMarks(replayed({ ...board, entries }, advice.steps.slice(0, at)), advice.skipped), step };
}

/**
 * A hint's first stage only points, and does not yet say that anything is wrong.
 * @param {Help | null} help
 */
export function accusedCells(help) {
  const stage = help?.topic === "hint" ? help.level - Number(help.waiting) : LAST_LEVEL;
  return stage > 1 ? (help?.advice?.mistakes ?? []) : [];
}

/**
 * The entry whose reading the player is asked to confirm. They come one at a time.
 * @param {Help | null} help
 * @returns {number | null}
 */
export function questionedCell(help) {
  if (!help?.advice || help.advice.steps.length) return null;
  return help.advice.unclear.find((cell) => entryDoubtAt(help.board, cell)) ?? null;
}
