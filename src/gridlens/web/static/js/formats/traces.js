/** What the service says of the solvers to watch, as the values that the page works with. */

import { METHODS } from "../model/trace.js";
import { fields, list, oneOf, optional, point, text, whole } from "./checks.js";
import { readCells, readGrid } from "./grids.js";

/** @import { Board } from "../model/board.js" */
/** @import { Ending, Move, Trace } from "../model/trace.js" */

/** @type {Ending[]} */
const ENDINGS = ["solved", "exhausted", "stuck", "out_of_time"];
/** @type {Move["action"][]} */
const ACTIONS = ["place", "guess", "retreat"];

/**
 * @param {unknown} value
 * @returns Why each method can't play the puzzle, or null if it can.
 */
export function readRefusals(value) {
  const players = list(value, "methods").map((player) => fields(player, "method"));
  const readCause = (/** @type {unknown} */ cause) => optional(cause, (each) => text(each, "refusal"));
  return new Map(players.map(({ method, cause }) => [oneOf(method, "method", METHODS), readCause(cause)]));
}

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Trace}
 */
export function readTrace(value, board) {
  const json = fields(value, "trace");
  const [placements, guesses, retreats] = [json.placements, json.guesses, json.retreats].map((n) => whole(n, "count"));
  return {
    ending: oneOf(json.ending, "ending", ENDINGS),
    moves: list(json.moves, "moves").map((move) => readMove(move, board)),
    capped: oneOf(json.capped, "cap", [true, false]),
    counts: { placements, guesses, retreats },
    reached: readGrid(json.reached, "board", board),
  };
}

/**
 * @param {unknown} value
 * @param {Board} board
 * @returns {Move}
 */
function readMove(value, board) {
  const move = fields(value, "move");
  const pairs = optional(move.beliefs, (beliefs) => list(beliefs, "beliefs", board.givens.length)) ?? [];
  return {
    action: oneOf(move.action, "move", ACTIONS),
    cell: readCells([move.cell], board)[0],
    value: whole(move.value, "move", 1, board.alphabet.length),
    beliefs: pairs.map((pair) => {
      const [likeliest, chance] = point(pair, "belief");
      return { value: whole(likeliest, "belief", 0, board.alphabet.length), chance };
    }),
  };
}
