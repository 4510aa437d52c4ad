/** The board: its drawing, under a grid of cells for focus and screen readers. */

import { drawBoard } from "../../drawing/board-svg.js";
import { range, titleOf } from "../../model/board.js";
import { accusedCells } from "../../model/help.js";
import { repeatedEntries } from "../../model/houses.js";
import { fill, h } from "../../ui/dom.js";
import { describeCell, describeInScene } from "./descriptions.js";
import { followAttention } from "./following.js";
import { lookOf } from "./look.js";
import { isPlaying, layerOf } from "./tools.js";
import { followWallGestures } from "./wall-gestures.js";

/** @import { Zoom } from "../../ui/zoom.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Zoom} zoom
 */
export function boardView(session, zoom) {
  const { size } = session.board;
  const cells = range(size * size).map((cell) => {
    const onfocus = () => cell !== session.selected && session.select(cell);
    return h("div", { role: "gridcell", onfocus, onclick: () => session.select(cell) });
  });
  const rows = range(size).map((row) => h("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)));
  const grid = h("div", { role: "grid" }, ...rows);
  const picture = h("div");
  const pane = zoom.pane(h("div", {}, picture, grid));
  // Its cells take the focus. Firefox would make a pane that scrolls one more stop.
  pane.tabIndex = -1;
  const element = h("div", { class: "board" }, pane, ...rulers(size, pane, zoom), followAttention(session, zoom, grid));
  const draw = (/** @type {number[]} */ stroke) =>
    fill(picture, drawBoard(session.coach.scene?.board ?? session.board, lookOf(session, stroke)));
  followWallGestures(session, grid, pane, draw);

  session.watch(() => {
    const { board, selected } = session;
    const { help, scene } = session.coach;
    const repeats = repeatedEntries(board, accusedCells(help));
    draw([]);
    element.classList.toggle("editing", !isPlaying(session.tool));
    element.classList.toggle("walling", Boolean(layerOf(session.tool)) && !scene);
    element.classList.toggle("explaining", Boolean(scene) && help?.topic === "explain");
    element.classList.toggle("finished", session.finished && !scene);
    element.classList.toggle("helping", Boolean(help));
    element.classList.toggle("stale", session.solving);
    grid.setAttribute("aria-label", titleOf(board));
    for (const [number, cell] of cells.entries()) {
      cell.setAttribute("aria-label", scene ? describeInScene(scene, number) : describeCell(session, number, repeats));
      cell.setAttribute("aria-selected", String(number === selected));
      cell.tabIndex = number === (selected ?? 0) ? 0 : -1;
    }
  });
  const current = () => cells[session.selected ?? 0];
  return { element, focus: () => current().focus({ preventScroll: true }), scrollAndFocus: () => current().focus() };
}

/**
 * The numbers of the rows and columns, which slide with a zoomed board.
 * @param {number} size
 * @param {HTMLElement} pane
 * @param {Zoom} zoom
 */
function rulers(size, pane, zoom) {
  const strip = () => h("div", {}, ...range(size).map((index) => h("span", {}, String(index + 1))));
  const strips = { rows: strip(), columns: strip() };
  zoom.watch(() => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = pane;
    Object.assign(strips.rows.style, { height: `${scrollHeight}px`, translate: `0 ${-scrollTop}px` });
    Object.assign(strips.columns.style, { width: `${scrollWidth}px`, translate: `${-scrollLeft}px` });
  });
  return Object.entries(strips).map(([axis, each]) =>
    h("div", { class: `ruler ${axis}`, "aria-hidden": "true" }, each),
  );
}
