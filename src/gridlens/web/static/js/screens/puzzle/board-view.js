/** The board: its drawing, under a grid of cells for focus and screen readers. */

import { drawBoard } from "../../drawing/board-svg.js";
import { cellsBox, coverCells } from "../../drawing/view.js";
import { cellCount, isHole, range, titleOf } from "../../model/board.js";
import { accusedCells } from "../../model/help.js";
import { repeatedEntries } from "../../model/houses.js";
import { fill, h } from "../../ui/dom.js";
import { describeCell, describeInScene } from "./descriptions.js";
import { followAttention } from "./following.js";
import { followGestures } from "./gestures.js";
import { framingOf, lookOf } from "./look.js";
import { isPlaying, layerOf, writesDigits } from "./tools.js";

/** @import { Zoom } from "../../ui/zoom.js" */
/** @import { Session } from "./session.js" */

/** In pixels. Below it a finger can't pick a cell, so the first tap zooms in. */
const SMALLEST_CELL = 19;

/**
 * @param {Session} session
 * @param {Zoom} zoom
 */
export function boardView(session, zoom) {
  const { size, columns } = session.board;
  let hasZoomed = false;
  // The other tools make more of a tap than its cell, and select for themselves.
  const picksCells = () => writesDigits(session.tool) || layerOf(session.tool);
  let isPressed = false;
  const onmousedown = () => {
    isPressed = true;
    setTimeout(() => {
      isPressed = false;
    });
  };
  const cells = range(cellCount(session.board)).map((cell) => {
    const onfocus = () => cell !== session.selected && (picksCells() || !isPressed) && session.select(cell);
    const onclick = (/** @type {PointerEvent} */ { pointerType }) => {
      if (picksCells()) session.select(cell);
      if (hasZoomed || pointerType !== "touch" || grid.offsetWidth / columns >= SMALLEST_CELL) return;
      hasZoomed = true;
      zoom.zoomIn();
    };
    return h("div", { role: "gridcell", onfocus, onclick });
  });
  const rows = range(size).map((row) => h("div", { role: "row" }, ...cells.slice(row * columns, (row + 1) * columns)));
  const grid = h("div", { role: "grid" }, ...rows);
  const picture = h("div");
  const sheet = h("div", { onmousedown }, picture, grid);
  const pane = zoom.pane(sheet);
  // Its cells take the focus. Firefox would make a pane that scrolls one more stop.
  pane.tabIndex = -1;
  const element = h(
    "div",
    { class: "board" },
    pane,
    ...rulers(session, pane, zoom),
    followAttention(session, zoom, grid),
  );
  const draw = (/** @type {number[]} */ stroke) =>
    fill(picture, drawBoard(session.coach.scene?.board ?? session.board, lookOf(session, stroke)));
  followGestures(session, sheet, grid, pane, draw);

  session.watch(() => {
    const { board, selected } = session;
    const { help, scene } = session.coach;
    const repeats = repeatedEntries(board, accusedCells(help));
    draw([]);
    coverCells(grid, board, framingOf(session).view);
    const first = selected ?? board.givens.findIndex((_, cell) => !isHole(board, cell));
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
      cell.tabIndex = number === first ? 0 : -1;
    }
  });
  const current = () => cells.find(({ tabIndex }) => !tabIndex) ?? cells[0];
  return { element, focus: () => current().focus({ preventScroll: true }), scrollAndFocus: () => current().focus() };
}

/**
 * The numbers of the rows and columns, which slide with a zoomed board.
 * @param {Session} session
 * @param {HTMLElement} pane
 * @param {Zoom} zoom
 */
function rulers(session, pane, zoom) {
  const strip = (/** @type {number} */ count) =>
    h("div", {}, ...range(count).map((at) => h("span", {}, String(at + 1))));
  const strips = { rows: strip(session.board.size), columns: strip(session.board.columns) };
  const slide = () => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = pane;
    const { left, top, width, height } = cellsBox(session.board, framingOf(session).view);
    Object.assign(strips.rows.style, {
      height: `${height * scrollHeight}px`,
      translate: `0 ${top * scrollHeight - scrollTop}px`,
    });
    Object.assign(strips.columns.style, {
      width: `${width * scrollWidth}px`,
      translate: `${left * scrollWidth - scrollLeft}px`,
    });
  };
  zoom.watch(slide);
  session.watch(() => session.coach.help && slide());
  return Object.entries(strips).map(([axis, each]) =>
    h("div", { class: `ruler ${axis}`, "aria-hidden": "true" }, each),
  );
}
