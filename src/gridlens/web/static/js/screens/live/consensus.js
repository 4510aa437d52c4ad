/** Combine the readings of successive frames into one puzzle that can be trusted. */

import { puzzleKey } from "../../formats/puzzle-json.js";
import { cellCount, range } from "../../model/board.js";
import { cluesOf } from "../../model/clues.js";

/** @import { Reading } from "../../formats/records.js" */
/** @import { Board } from "../../model/board.js" */

/** @typedef {{ board: Board, solution: number[] }} Solved */

const REMEMBERED_FRAMES = 9;
const FRAMES_TO_AGREE = 2;
const STRANGERS_TO_FORGET = 2;
const VOTES_TO_AGREE = 3;
const VOTE_SHARE = 0.75;
const SHARED_CLUES = 0.6;

export class Consensus {
  /** @type {Solved | null} */
  solved = null;
  /** @type {Reading[]} */
  #readings = [];
  #strangers = 0;

  get #followed() {
    return this.solved?.board ?? this.#readings.at(-1)?.board;
  }

  /** @param {Reading} reading */
  follows({ board }) {
    return Boolean(this.#followed && isAlike(this.#followed, board));
  }

  /**
   * @param {Reading} reading
   * @returns {boolean} Whether it is of the puzzle being followed, so that its lattice is the place to draw.
   */
  add(reading) {
    if (this.#followed && !this.follows(reading)) {
      // A blurred frame can read as anything, but then it doesn't solve.
      if (reading.verdict.status !== "solved" && ++this.#strangers < STRANGERS_TO_FORGET) return false;
      this.#readings = [];
      this.solved = null;
    }
    this.#strangers = 0;
    this.#readings = [...this.#readings, reading].slice(-REMEMBERED_FRAMES);
    this.#countSolved();
    return true;
  }

  /**
   * When no two frames solve alike, each may still be clear about different cells.
   * @returns {Board | null} The board that their votes agree on, for the service to solve.
   */
  voted() {
    if (this.solved) return null;
    // An unsure reading that names no doubt is suspect everywhere.
    const boards = this.#readings.map(({ board }) => board).filter((board) => !board.unsure || board.doubts.length);
    const clearRules = boards.filter((board) => board.doubts.every((doubt) => doubt.subject === "digit"));
    const frame = winner(clearRules, (board) => puzzleKey({ ...board, givens: [] }));
    if (!frame) return null;
    const givens = range(cellCount(frame)).map((cell) => {
      const clear = boards.filter((board) => !board.doubts.some((doubt) => doubt.cells.includes(cell)));
      return winner(clear, (board) => board.givens[cell])?.givens[cell] ?? -1;
    });
    return givens.includes(-1) ? null : { ...frame, givens, doubts: [], unsure: false };
  }

  /** @param {Solved} solved A voted board, found to have one solution. */
  accept(solved) {
    const voted = this.voted();
    if (voted && puzzleKey(voted) === puzzleKey(solved.board)) this.solved = solved;
  }

  /** An answer needs two frames more than any rival has, and stays until a rival has the same lead. */
  #countSolved() {
    const sure = this.#readings.filter(({ verdict }) => verdict.status === "solved");
    const [best = [], second = []] = groups(sure, ({ verdict }) => String(verdict.solution));
    const { board, verdict } = best.at(-1) ?? {};
    if (board && verdict?.solution && best.length - second.length >= FRAMES_TO_AGREE) {
      // A frame that misses a clue or an entry has the same solution, and must not make a digit blink.
      const givens = majority(best.map((reading) => reading.board.givens));
      const entries = majority(best.map((reading) => reading.board.entries));
      this.solved = { board: { ...board, givens, entries }, solution: verdict.solution };
    }
  }
}

/**
 * @param {Board} one
 * @param {Board} other
 */
export function isAlike(one, other) {
  const [these, those] = [one, other].map(cluesOf);
  const shared = [...these].filter(([place, clue]) => those.get(place) === clue).length;
  const isSameShape = one.size === other.size && one.columns === other.columns;
  return isSameShape && shared >= SHARED_CLUES * Math.max(these.size, those.size);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 * @returns {T[][]} The largest group first.
 */
function groups(items, keyOf) {
  /** @type {Map<unknown, T[]>} */
  const byKey = new Map();
  for (const item of items) {
    const key = keyOf(item);
    byKey.set(key, [...(byKey.get(key) ?? []), item]);
  }
  return [...byKey.values()].sort((a, b) => b.length - a.length);
}

/**
 * @param {Board[]} boards
 * @param {(board: Board) => unknown} voteOf
 * @returns {Board | null} One of those that voted for the clear winner, if there is one.
 */
function winner(boards, voteOf) {
  const [best = []] = groups(boards, voteOf);
  return best.length >= Math.max(VOTES_TO_AGREE, VOTE_SHARE * boards.length) ? best[0] : null;
}

/** @param {number[][]} grids */
const majority = (grids) => grids[0].map((_, cell) => groups(grids, (grid) => grid[cell])[0][0][cell]);
