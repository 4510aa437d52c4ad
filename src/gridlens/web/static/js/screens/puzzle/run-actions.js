/** Editing a Kakuro's blocks and sums. */

import { isHole } from "../../model/board.js";
import { runAt, setBlocks, setSum, WAYS } from "../../model/runs.js";
import { announce, toast } from "../../ui/toast.js";
import { describeCell } from "./descriptions.js";
import { numberWith, retype, selectedCell } from "./typing.js";

/** @import { Session } from "./session.js" */

const HIGHEST_SUM = 45;

/**
 * They all become what the first is not.
 * @param {Session} session
 * @param {number[]} cells
 */
export function toggleBlocks(session, cells) {
  session.edit(setBlocks(session.board, cells, !isHole(session.board, cells[0])));
  announce(describeCell(session, cells[0]));
}

/**
 * The run whose sum the keys set: the one in the chosen direction, or else the only one.
 * @param {Session} session
 */
export function chosenRun({ board, selected, way }) {
  const runs = WAYS.flatMap((each) => (selected !== null && runAt(board, selected, each)) || []);
  return runs.find((run) => run.way === way) ?? runs.at(0) ?? null;
}

/**
 * @param {Session} session
 * @param {string} digit None erases the sum.
 */
export function typeSumDigit(session, digit) {
  const [cell, run] = [selectedCell(session), chosenRun(session)];
  if (cell === null) return;
  if (!run) return toast("No run begins at this block.");
  const sum = digit ? numberWith(session, digit, HIGHEST_SUM) : 0;
  retype(session, cell, sum ? String(sum) : "", setSum(session.board, run, sum));
}
