/** A Kakuro's runs: the unbroken lines of cells between its blocks, each with the sum that is kept at its first cell. */

import { isHole, placeOf } from "./board.js";
import { settle } from "./doubts.js";
import { neighbour } from "./partition.js";

/** @import { Board } from "./board.js" */
/** @import { Doubt } from "./doubts.js" */

/** @typedef {"right" | "down"} Way */
/** @typedef {{ way: Way, cells: number[], sum: number }} Run Its sum is 0 if it has no clue. */

/** @type {Way[]} */
export const WAYS = ["right", "down"];
export const WAY_NAMES = { right: "across", down: "down" };
export const LONGEST_RUN = 9;

/** @type {WeakMap<Board, Run[]>} */
const known = new WeakMap();

/**
 * Those of one cell too.
 * @param {Board} board
 */
export function runsOf(board) {
  const runs = known.get(board) ?? WAYS.flatMap((way) => runsAlong(board, way));
  known.set(board, runs);
  return runs;
}

/**
 * @param {Board} board
 * @param {Way} way
 * @returns {Run[]}
 */
function runsAlong(board, way) {
  const isOpen = (/** @type {number | null} */ cell) => cell !== null && !isHole(board, cell);
  return (board.sums?.[way] ?? []).flatMap((sum, first) => {
    if (!isOpen(first) || isOpen(neighbour(first, way === "right" ? "left" : "up", board))) return [];
    const cells = [first];
    for (const cell of cells) {
      const next = neighbour(cell, way, board);
      if (next !== null && isOpen(next)) cells.push(next);
    }
    return [{ way, cells, sum }];
  });
}

/**
 * The run that a cell is in or, for a block, that its clue is for.
 * @param {Board} board
 * @param {number} cell
 * @param {Way} way
 */
export function runAt(board, cell, way) {
  const member = isHole(board, cell) ? neighbour(cell, way, board) : cell;
  return runsOf(board).find((run) => run.way === way && run.cells.includes(member ?? -1)) ?? null;
}

/**
 * The run whose sum a doubt is about. It still begins where it did, though a block may have changed its length.
 * @param {Board} board
 * @param {Doubt} doubt
 */
export function runInDoubt(board, { cells: [first, second] }) {
  const runs = runsOf(board).filter(({ cells }) => cells[0] === first);
  const way = second === first + 1 ? "right" : "down";
  return runs.find((run) => (second === undefined ? run.cells.length === 1 : run.way === way)) ?? null;
}

/**
 * @param {Board} board
 * @param {Run} run
 * @returns {[number, number]} The row and column of its sum, which may lie just off the board.
 */
export function blockBefore({ columns }, { way, cells }) {
  const [row, column] = placeOf(cells[0], columns);
  return way === "down" ? [row - 1, column] : [row, column - 1];
}

/** @param {Board} board */
export const runsWithoutSum = (board) => runsOf(board).filter(({ cells, sum }) => cells.length > 1 && !sum);

/**
 * @param {Board} board
 * @param {Run} run
 * @param {number} sum
 * @returns {Board}
 */
export function setSum(board, { way, cells: [first] }, sum) {
  const { sums } = board;
  if (!sums) return board;
  const changed = { ...board, sums: { ...sums, [way]: sums[way].with(first, sum) } };
  return settle(changed, (doubt) => {
    return doubt.subject === "sum" && doubt.cells[0] === first && runInDoubt(board, doubt)?.way === way;
  });
}

/**
 * A block takes the place of whatever its cell held.
 * @param {Board} board
 * @param {number[]} cells
 * @param {boolean} standing
 * @returns {Board}
 */
export function setBlocks(board, cells, standing) {
  if (!board.blocks) return board;
  const blocks = board.blocks.map((block, cell) => (cells.includes(cell) ? standing : block));
  const [givens, entries, marks, rubbed] = [board.givens, board.entries, board.marks, board.rubbed].map((values) =>
    values.map((value, cell) => (blocks[cell] ? 0 : value)),
  );
  const changed = { ...board, blocks, givens, entries, marks, rubbed };
  /** @type {(doubt: Doubt) => Doubt} */
  const refitted = (doubt) => ({ ...doubt, cells: runInDoubt(changed, doubt)?.cells ?? [] });
  const doubts = board.doubts.map((doubt) =>
    doubt.subject === "sum" && runInDoubt(board, doubt) ? refitted(doubt) : doubt,
  );
  return settle({ ...changed, doubts }, ({ subject, cells: doubted }) => {
    if (subject === "sum") return !doubted.length;
    return doubted.some((cell) => cells.includes(cell)) && (standing || subject === "block");
  });
}
