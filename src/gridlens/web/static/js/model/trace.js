/** A method's play, and the board after any number of its moves. */

/** @typedef {"backtrack" | "propagate" | "fast" | "neural"} Method */
/** @typedef {"solved" | "exhausted" | "stuck" | "out_of_time"} Ending */
/** @typedef {{ value: number, chance: number }} Belief A cell's likeliest value, which is 0 once it is filled. */
/** @typedef {{ action: "place" | "guess" | "retreat", cell: number, value: number, beliefs: Belief[] }} Move */
/** @typedef {{ placements: number, guesses: number, retreats: number }} Counts Placements include the guesses. */

/**
 * @typedef {object} Trace
 * @property {Ending} ending
 * @property {Move[]} moves
 * @property {boolean} capped Whether the play went on after the last of `moves`.
 * @property {Counts} counts Of the whole play.
 * @property {number[]} reached The board as the method left it, givens included.
 */

/**
 * @typedef {object} Moment
 * @property {Pick<Move, "action" | "cell" | "value">[]} standing What is written on the board.
 * @property {Move[]} erased What the last move took back.
 * @property {Move | null} last
 * @property {Belief[]} beliefs Those behind the next move.
 * @property {Counts} counts
 * @property {boolean} ended
 */

/** @type {Method[]} */
export const METHODS = ["backtrack", "propagate", "fast", "neural"];

/**
 * A capped trace has one step more, which leaps to its end.
 * @param {Trace} trace
 */
export const lengthOf = ({ moves, capped }) => moves.length + Number(capped);

/** @param {Counts} counts */
export const movesIn = ({ placements, retreats }) => placements + retreats;

/**
 * Replayed from the start each time, which the cap on a trace's moves keeps cheap.
 * @param {Trace} trace
 * @param {number} at How many moves have been made.
 * @returns {Moment}
 */
export function momentOf(trace, at) {
  const { moves } = trace;
  if (trace.capped && at > moves.length) return lastMoment(trace);
  const made = Math.min(at, moves.length);
  const counts = { placements: 0, guesses: 0, retreats: 0 };
  /** @type {Move[]} */
  const standing = [];
  /** @type {Move[]} */
  let erased = [];
  for (const move of moves.slice(0, made)) {
    if (move.action === "retreat") {
      counts.retreats++;
      erased = standing.splice(standing.findLastIndex(({ cell }) => cell === move.cell));
    } else {
      counts.placements++;
      if (move.action === "guess") counts.guesses++;
      standing.push(move);
    }
  }
  const last = (at === made && moves[made - 1]) || null;
  const beliefs = moves[made]?.beliefs ?? [];
  const ended = at >= lengthOf(trace);
  return { standing, erased: last?.action === "retreat" ? erased : [], last, beliefs, counts, ended };
}

/**
 * @param {Trace} trace
 * @returns {Moment}
 */
function lastMoment({ reached, counts }) {
  const action = /** @type {const} */ ("place");
  const standing = reached.flatMap((value, cell) => (value ? [{ action, cell, value }] : []));
  return { standing, erased: [], last: null, beliefs: [], counts, ended: true };
}
