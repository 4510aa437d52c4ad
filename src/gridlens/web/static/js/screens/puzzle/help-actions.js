/** What the buttons for checking, hinting and explaining do. */

import { hasClues } from "../../model/board.js";
import { entryDoubtAt, mayLackRule, settle } from "../../model/doubts.js";
import { LAST_LEVEL } from "../../model/help.js";
import { applied } from "../../model/steps.js";
import { announce, toast } from "../../ui/toast.js";
import { describeCell } from "./descriptions.js";
import { isPlaying } from "./tools.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Topic } from "../../model/help.js" */
/** @import { Session } from "./session.js" */

/**
 * Without a verdict it is worth asking, since the service may be back.
 * @param {Session} session
 */
export const canBeHelped = ({ board, faults, verdict, solving }) =>
  hasClues(board) && !faults.length && (solving || !verdict || verdict.status === "solved");

/** @param {Board} board */
export const whyNoHelp = (board) =>
  `Help needs a puzzle with one solution. ${mayLackRule(board) ? "A rule may be missing." : "Put its clues right first."}`;

/**
 * Asking for a hint while one is on show gives its next stage.
 * @param {Session} session
 * @param {Topic} topic
 */
export function askForHelp(session, topic) {
  const { coach } = session;
  const { help } = coach;
  if (!canBeHelped(session)) return toast(whyNoHelp(session.board));
  if (help?.topic === topic && help.waiting) return;
  if (!isPlaying(session.tool)) session.select(session.selected, "play");
  const goesOn = topic === "hint" && help?.topic === "hint" && help.advice?.hint;
  coach.ask(topic, goesOn ? Math.min(LAST_LEVEL, help.level + 1) : 1);
}

/**
 * The whole hint is one step to undo.
 * @param {Session} session
 */
export function applyHint(session) {
  const steps = session.coach.help?.advice?.steps ?? [];
  const { cell } = steps.flatMap((step) => step.place).at(-1) ?? steps[0].remove[0];
  session.coach.close();
  session.edit(applied(session.board, steps));
  session.select(cell, "play");
  announce(describeCell(session, cell));
}

/**
 * The player did write what was read, so it can now be judged.
 * @param {Session} session
 * @param {Topic} topic
 * @param {number} cell
 */
export function confirmEntry(session, topic, cell) {
  const doubt = entryDoubtAt(session.board, cell);
  session.edit(settle(session.board, (open) => open === doubt));
  session.coach.ask(topic);
}
