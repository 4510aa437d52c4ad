/** A method's board. The clues are drawn once, and a move touches only the cells that it changes. */

import { drawBoard } from "../../drawing/board-svg.js";
import { coverCells, viewOf } from "../../drawing/view.js";
import { hasCornerClues } from "../../model/figure.js";
import { h, setText } from "../../ui/dom.js";
import { percent } from "./words.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Moment } from "../../model/trace.js" */

/** @typedef {{ look: string, value: number, sureness?: number }} Mark */

/** @type {Mark} */
const BLANK = { look: "", value: 0 };

/** @param {Board} board Without the player's digits. */
export function sheet(board) {
  const cells = board.givens.map(() => h("span"));
  const writing = h("div", { class: hasCornerClues(board) ? "writing caged" : "writing" }, ...cells);
  const view = viewOf(board);
  coverCells(writing, board, view);
  for (const [name, count] of Object.entries({ rows: board.size, columns: board.columns, side: view.side })) {
    writing.style.setProperty(`--${name}`, String(count));
  }
  writing.classList.toggle(
    "wide-symbols",
    board.alphabet.some((symbol) => symbol.length > 1),
  );
  const drawn = cells.map(() => BLANK);

  /** @param {Moment | null} moment */
  function show(moment) {
    const marks = moment ? marksOf(moment) : [];
    for (const [number, cell] of cells.entries()) {
      const mark = (!board.givens[number] && marks[number]) || BLANK;
      const { look, value, sureness } = drawn[number];
      if (mark.look === look && mark.value === value && mark.sureness === sureness) continue;
      drawn[number] = mark;
      cell.className = mark.look;
      setText(cell, board.alphabet[mark.value - 1] ?? "");
      if (mark.sureness === undefined) continue;
      cell.dataset.sureness = `${mark.sureness}%`;
      cell.style.setProperty("--sureness", cell.dataset.sureness);
    }
  }
  return { element: h("div", { class: "solver-board", "aria-hidden": "true" }, drawBoard(board), writing), show };
}

/**
 * @param {Moment} moment
 * @returns {(Mark | undefined)[]} By cell.
 */
function marksOf({ beliefs, standing, erased, last }) {
  /** @type {(Mark | undefined)[]} */
  const marks = beliefs.map(({ value, chance }) =>
    value ? { look: "belief", value, sureness: percent(chance) } : undefined,
  );
  const latest = (/** @type {number} */ cell) => (cell === last?.cell ? " latest" : "");
  for (const { action, cell, value } of standing) marks[cell] = { look: action + latest(cell), value };
  for (const { cell, value } of erased) marks[cell] = { look: `retreat${latest(cell)}`, value };
  return marks;
}
