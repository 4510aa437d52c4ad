/** A Kakuro's blocks and sums, to and from JSON, where a run with a clue is a cage and any other a rule. */

import { placeOf } from "../model/board.js";
import { FACTS } from "../model/kinds.js";
import { runsOf, setSum } from "../model/runs.js";
import { demand, fields, oneOf, whole } from "./checks.js";
import { readCells } from "./grids.js";

/** @import { Board } from "../model/board.js" */
/** @import { Run } from "../model/runs.js" */

const RUN = FACTS.kakuro.ownRule;

/** @type {(board: Board, run: Run) => [number, number][]} */
const placesOf = ({ columns }, { cells }) => cells.map((cell) => placeOf(cell, columns));

/** @param {Board} board */
export const runsToJson = (board) =>
  runsOf(board).flatMap((run) => (run.sum ? [{ cells: placesOf(board, run), op: "+", target: run.sum }] : []));

/**
 * Enough of the runs with no clue to tell which cells are white.
 * @param {Board} board
 */
export function openRunsToJson(board) {
  const clued = new Set(runsOf(board).flatMap(({ cells, sum }) => (sum ? cells : [])));
  const open = runsOf(board).filter(({ way, cells }) => way === "right" && !cells.every((cell) => clued.has(cell)));
  return open.map((run) => ({ rule: RUN, cells: placesOf(board, run) }));
}

/**
 * @param {Board} board With every rule of its JSON.
 * @param {unknown[]} cages
 * @returns {Board}
 */
export function withRuns(board, cages) {
  const clued = cages.map((cage) => fields(cage, "run"));
  const white = [...clued, ...board.rules.filter(({ rule }) => rule === RUN)].flatMap(({ cells }) =>
    readCells(cells, board),
  );
  const blocks = board.givens.map((_, cell) => !white.includes(cell));
  /** @type {Board} */
  let kakuro = { ...board, blocks, rules: board.rules.filter(({ rule }) => rule !== RUN) };
  const bare = new Set(runsOf(kakuro));
  for (const { cells, op, target } of clued) {
    const key = String(readCells(cells, board));
    const run = [...bare].find((each) => String(each.cells) === key);
    demand(run && bare.delete(run) && oneOf(op, "operator", ["+", "="]), "run");
    kakuro = setSum(kakuro, run, whole(target, "sum", 1));
  }
  return kakuro;
}
