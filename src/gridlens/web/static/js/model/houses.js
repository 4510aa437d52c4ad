/** Which cells may not hold the same digit. */

import { placeOf, range } from "./board.js";
import { digitDoubtAt } from "./doubts.js";
import { figureOf } from "./figure.js";
import { isOneSquare } from "./kinds.js";
import { areasOf } from "./partition.js";
import { runsOf } from "./runs.js";

/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @returns {number[] | null} For each cell, the number of its box or region.
 */
export function blockLabels({ size, box, regions }) {
  if (!box) return regions?.labels ?? null;
  return range(size * size).map((cell) => {
    const [row, column] = placeOf(cell, size);
    return Math.floor(row / box[0]) * (size / box[1]) + Math.floor(column / box[1]);
  });
}

/**
 * @param {Board} board
 * @returns {number[][]}
 */
export function diagonalsOf({ kind, size, diagonal }) {
  return diagonal && isOneSquare(kind)
    ? [range(size).map((i) => i * size + i), range(size).map((i) => i * size + size - 1 - i)]
    : [];
}

/**
 * The groups of cells in which no digit repeats. Without a figure, those that the page knows by itself: rows, columns,
 * boxes or finished regions, diagonals, a Killer's cages and a Kakuro's runs.
 * @param {Board} board
 */
export function housesOf(board) {
  const figure = figureOf(board);
  if (figure) return figure.distinct;
  const areas = areasOf(blockLabels(board) ?? []);
  if (!isOneSquare(board.kind)) {
    const groups = [...areas, ...runsOf(board).map(({ cells }) => cells), ...rectanglesOf(board)];
    return groups.filter(({ length }) => length <= board.alphabet.length);
  }
  const line = range(board.size);
  const cages = board.kind === "killer" && board.cages ? areasOf(board.cages.labels) : [];
  return [
    ...line.map((row) => line.map((column) => row * board.size + column)),
    ...line.map((column) => line.map((row) => row * board.size + column)),
    ...areas.filter((cells) => cells.length === board.size),
    ...diagonalsOf(board),
    ...cages.filter((cells) => cells.some((cell) => board.targets[cell])),
  ];
}

/**
 * The cells that touch in a Suguru, and the rows and columns of a Samurai's grids.
 * @param {Board} board
 */
function rectanglesOf({ kind, size, columns }) {
  /** @type {(first: number, tall: number, wide: number) => number[]} */
  const rectangle = (first, tall, wide) =>
    range(tall).flatMap((row) => range(wide).map((at) => first + row * columns + at));
  if (kind === "suguru") return rectangle(0, size - 1, columns - 1).map((first) => rectangle(first, 2, 2));
  const grids = kind === "samurai" ? [0, 12, 6 * columns + 6, 12 * columns, 12 * columns + 12] : [];
  return grids.flatMap((first) =>
    range(9).flatMap((at) => [rectangle(first + at * columns, 1, 9), rectangle(first + at, 9, 1)]),
  );
}

/**
 * The entries that repeat a digit in a house. This is plain to see, so it gives nothing away.
 * A digit that may be misread neither is accused nor accuses another.
 * @param {Board} board
 * @param {number[]} mistakes Entries known to be wrong, which cast no blame on the digits that they repeat.
 */
export function repeatedEntries(board, mistakes) {
  const digits = board.givens.map((given, cell) => (digitDoubtAt(board, cell) ? 0 : given || board.entries[cell]));
  const repeats = (/** @type {number} */ cell, /** @type {number[]} */ house) =>
    digits[cell] &&
    house.some((other) => other !== cell && !mistakes.includes(other) && digits[other] === digits[cell]);
  return new Set(
    housesOf(board).flatMap((house) => house.filter((cell) => board.entries[cell] && repeats(cell, house))),
  );
}
