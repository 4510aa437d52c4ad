/** What keeps a half-drawn board from being a puzzle. */

import { cellName } from "./board.js";
import { areasOf } from "./partition.js";

/** @import { Board, Layer } from "./board.js" */

/** @typedef {{ cells: number[], text: string, layer?: Layer }} Fault With no layer, a clash that the service named. */

/**
 * Faults that leave nothing to solve.
 * @param {Board} board
 * @returns {Fault[]}
 */
export function faultsOf({ size, regions, cages, targets }) {
  const uneven = areasOf(regions?.labels ?? []).filter((cells) => cells.length !== size);
  const crowded = areasOf(cages?.labels ?? []).filter((cells) => cells.filter((cell) => targets[cell]).length > 1);
  return [
    ...uneven.map((cells) => ({
      layer: /** @type {Layer} */ ("regions"),
      cells,
      text: `The region at ${cellName(cells[0], size)} needs ${size} cells, and has ${cells.length}. Move its walls.`,
    })),
    ...crowded.map((cells) => ({
      layer: /** @type {Layer} */ ("cages"),
      cells,
      text: `The cage at ${cellName(cells[0], size)} has more than one clue. Type the right one, or divide the cage.`,
    })),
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
