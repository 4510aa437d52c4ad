/** The board: its drawing, under a grid of cells for focus and screen readers. */

import { drawBoard } from "../../drawing/board-svg.js";
import { range, titleOf } from "../../model/board.js";
import { repeatedEntries } from "../../model/houses.js";
import { fill, h } from "../../ui/dom.js";
import { describeCell } from "./descriptions.js";
import { lookOf } from "./look.js";
import { layerOf } from "./tools.js";
import { followWallGestures } from "./wall-gestures.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function boardView(session) {
  const { size } = session.board;
  const cells = range(size * size).map((cell) => {
    const select = () => session.select(cell);
    return h("div", { role: "gridcell", onfocus: select, onclick: select });
  });
  const rows = range(size).map((row) => h("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)));
  const grid = h("div", { role: "grid" }, ...rows);
  const picture = h("div");
  const element = h("div", { class: "board" }, picture, grid);
  const draw = (/** @type {number[]} */ stroke) => fill(picture, drawBoard(session.board, lookOf(session, stroke)));
  followWallGestures(session, grid, draw);

  session.watch(() => {
    const { board, selected } = session;
    const repeats = repeatedEntries(board);
    draw([]);
    element.classList.toggle("walling", Boolean(layerOf(session.tool)));
    element.classList.toggle("stale", session.solving);
    grid.setAttribute("aria-label", titleOf(board));
    for (const [number, cell] of cells.entries()) {
      cell.setAttribute("aria-label", describeCell(session, number, repeats));
      cell.setAttribute("aria-selected", String(number === selected));
      cell.tabIndex = number === (selected ?? 0) ? 0 : -1;
    }
  });
  return { element, focus: () => cells[session.selected ?? 0].focus() };
}
