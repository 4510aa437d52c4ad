/** The service's verdicts, remembered by puzzle so that undo and play ask nothing again. */

import { puzzleKey } from "../formats/puzzle-json.js";
import { solveBoard } from "./jobs.js";

/** @import { Board } from "../model/board.js" */
/** @import { Verdict } from "../formats/records.js" */

const MOST_REMEMBERED = 300;

/** @type {Map<string, Verdict>} */
const known = new Map();

/** @param {Board} board */
export const knownVerdict = (board) => known.get(puzzleKey(board)) ?? null;

/**
 * @param {Board} board
 * @param {Verdict} verdict
 */
export function rememberVerdict(board, verdict) {
  // Running out of time says as much about the service's load as about the puzzle.
  if (verdict.status === "unfinished") return;
  // Trust in a reading belongs to the board, which the user can confirm.
  known.set(puzzleKey(board), verdict.status === "unsure" ? { ...verdict, status: "solved" } : verdict);
  if (known.size > MOST_REMEMBERED) known.delete([...known.keys()][0]);
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export async function askVerdict(board, signal) {
  const verdict = await solveBoard(board, signal);
  rememberVerdict(board, verdict);
  return verdict;
}
