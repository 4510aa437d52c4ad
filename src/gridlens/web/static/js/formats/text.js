/** A puzzle as the plainest text that gridlens reads back as the same puzzle. */

import { boxShapes } from "../model/board.js";
import { cagesToJson, puzzleKey, toRows } from "./puzzle-json.js";

/** @import { Board } from "../model/board.js" */

/** @param {Board} board */
export function puzzleText(board) {
  return (board.diagonal ? null : (sudokuText(board) ?? cageList(board))) ?? puzzleKey(board);
}

/** @param {Board} board */
function sudokuText({ kind, size, box, givens, alphabet }) {
  if (kind !== "sudoku" || String(box) !== String(boxShapes(size)[0])) return null;
  const symbolOf = (/** @type {number} */ value) => alphabet[value - 1] ?? ".";
  if (size <= 9) return givens.map(symbolOf).join("");
  // The alphabet is told from the symbols in use, so both its ends have to appear.
  if (![1, size, 0].every((value) => givens.includes(value))) return null;
  const width = Math.max(...alphabet.map((symbol) => symbol.length));
  const lines = toRows(givens, size).map((row) => row.map((value) => symbolOf(value).padStart(width)).join(" "));
  return lines.join("\n");
}

/** @param {Board} board */
function cageList(board) {
  const cages = cagesToJson(board);
  const covered = cages.flatMap((cage) => cage.cells).length === board.size ** 2;
  if (board.kind !== "kenken" || !covered || board.givens.some(Boolean)) return null;
  const lines = cages.map(({ cells, op, target }) =>
    [target, op, ...cells.map(([row, column]) => `${"ABCDEFGHI"[column]}${row + 1}`)].join(" "),
  );
  return [board.size, ...lines].join("\n");
}
