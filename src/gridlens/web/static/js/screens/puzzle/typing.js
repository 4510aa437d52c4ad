/** Numbers of several digits, typed one key at a time. */

import { announce, toast } from "../../ui/toast.js";
import { describeCell } from "./descriptions.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Session } from "./session.js" */

/** After a longer pause, a digit starts a new number. */
const NEXT_DIGIT_MS = 2000;

/** @param {Session} session */
export const typedSoFar = ({ typing }) => (typing && performance.now() - typing.at < NEXT_DIGIT_MS ? typing.text : "");

/**
 * A digit that would take the number past `most` starts a new one.
 * @param {Session} session
 * @param {string} digit
 * @param {number} most
 */
export function numberWith(session, digit, most) {
  const longer = Number(typedSoFar(session) + digit);
  return longer > most ? Number(digit) : longer;
}

/**
 * A whole clue, however many keys it took, is one step to undo.
 * @param {Session} session
 * @param {number} cell
 * @param {string} text The digits so far, or "" if the clue is finished.
 * @param {Board} board
 */
export function retype(session, cell, text, board) {
  const before = session.typing?.before ?? session.board;
  if (before === session.board) session.edit(board);
  else session.amend(board);
  session.typing = text ? { text, at: performance.now(), before } : null;
  announce(describeCell(session, cell));
}

/** @param {Session} session */
export function selectedCell(session) {
  if (session.selected === null) toast("Pick a cell first.");
  return session.selected;
}
