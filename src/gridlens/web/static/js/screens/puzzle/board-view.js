/** The board: its drawing, under a grid of cells for focus and screen readers. */

import { drawBoard } from "../../drawing/board-svg.js";
import { range, titleOf } from "../../model/board.js";
import { accusedCells } from "../../model/help.js";
import { repeatedEntries } from "../../model/houses.js";
import { fill, h } from "../../ui/dom.js";
import { describeCell, describeInScene } from "./descriptions.js";
import { lookOf } from "./look.js";
import { isPlaying, layerOf } from "./tools.js";
import { followWallGestures } from "./wall-gestures.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function boardView(session) {
  const { size } = session.board;
  const cells = range(size * size).map((cell) => {
    const onfocus = () => cell !== session.selected && session.select(cell);
    return h("div", { role: "gridcell", onfocus, onclick: () => session.select(cell) });
  });
  const rows = range(size).map((row) => h("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)));
  const grid = h("div", { role: "grid" }, ...rows);
  const picture = h("div");
  const rulers = ["rows", "columns"].map((axis) => ruler(axis, size));
  const element = h("div", { class: "board" }, picture, ...rulers, grid);
  const draw = (/** @type {number[]} */ stroke) =>
    fill(picture, drawBoard(session.coach.scene?.board ?? session.board, lookOf(session, stroke)));
  followWallGestures(session, grid, draw);

  session.watch(() => {
    const { board, selected } = session;
    const { help, scene } = session.coach;
    const repeats = repeatedEntries(board, accusedCells(help));
    draw([]);
    element.classList.toggle("editing", !isPlaying(session.tool));
    element.classList.toggle("walling", Boolean(layerOf(session.tool)) && !scene);
    element.classList.toggle("explaining", Boolean(scene) && help?.topic === "explain");
    element.classList.toggle("finished", session.finished && !scene);
    for (const each of rulers) each.hidden = !help;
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
 * @param {string} axis
 * @param {number} size
 */
function ruler(axis, size) {
  const numbers = range(size).map((index) => h("span", {}, String(index + 1)));
  return h("div", { class: `ruler ${axis}`, "aria-hidden": "true" }, ...numbers);
}
