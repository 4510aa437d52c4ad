/** What keeps a half-drawn board from being a puzzle. */

import { cellName, digitCount } from "./board.js";
import { areasOf } from "./partition.js";
import { LONGEST_RUN, runsOf, WAY_NAMES } from "./runs.js";

/** @import { Board, Layer } from "./board.js" */

/**
 * @typedef {object} Fault
 * @property {number[]} cells
 * @property {string} text
 * @property {Layer | "blocks" | "clues"} [tool] The one that mends it. With none, it is a clash that the service named.
 */

/**
 * Faults that leave nothing to solve.
 * @param {Board} board
 * @returns {Fault[]}
 */
export function faultsOf(board) {
  const { kind, size, columns, regions, cages, targets, givens, alphabet } = board;
  /** @type {(tool: Fault["tool"], noun: string, cells: number[], rest: string) => Fault} */
  const fault = (tool, noun, cells, rest) => ({ tool, cells, text: `${noun} ${cellName(cells[0], columns)} ${rest}` });
  const [fewest, most] = kind === "suguru" ? [1, alphabet.length] : [size, size];
  const wanted = fewest === most ? `needs ${size} cells` : `can have at most ${most} cells`;
  const uneven = areasOf(regions?.labels ?? []).filter(({ length }) => length < fewest || length > most);
  const crowded = areasOf(cages?.labels ?? []).filter((cells) => cells.filter((cell) => targets[cell]).length > 1);
  const long = runsOf(board).filter(({ cells }) => cells.length > LONGEST_RUN);
  const digits = digitCount(board);
  return [
    ...uneven.map((cells) =>
      fault("regions", "The region at", cells, `${wanted}, and has ${cells.length}. Move its walls.`),
    ),
    ...crowded.map((cells) =>
      fault("cages", "The cage at", cells, "has more than one clue. Type the right one, or divide the cage."),
    ),
    ...long.map(({ way, cells }) =>
      fault("blocks", `The run ${WAY_NAMES[way]} from`, cells, `has over ${LONGEST_RUN} cells. Put a block in it.`),
    ),
    ...givens.flatMap((given, cell) =>
      given > digits
        ? [fault("clues", "The clue at", [cell], "is higher than any region counts. Change one of them.")]
        : [],
    ),
  ];
}

/**
 * Some puzzles leave cells outside every cage, so these are no fault, only a likely cause of several solutions.
 * @param {Board} board
 */
export function cagesWithoutClue({ cages, targets, givens }) {
  return areasOf(cages?.labels ?? []).filter(
    (cells) => !cells.some((cell) => targets[cell]) && !cells.every((cell) => givens[cell]),
  );
}
