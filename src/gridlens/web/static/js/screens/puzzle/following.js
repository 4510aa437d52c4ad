/** A zoomed board keeps in view what matters now: the cells that help points at, or else the selected one. */

import { placeOf } from "../../model/board.js";
import { accusedCells } from "../../model/help.js";
import { blockersOf } from "../../model/steps.js";
import { h } from "../../ui/dom.js";
import { framingOf, pointedCells } from "./look.js";

/** @import { Box, Zoom } from "../../ui/zoom.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Zoom} zoom
 * @param {HTMLElement} grid
 * @returns An element to lay over the board. It glows at each edge past which help points at more.
 */
export function followAttention(session, zoom, grid) {
  /** @type {(cell: number) => Box} */
  const boxOf = (cell) => {
    const [[row, column], { left, top, side }] = [placeOf(cell, session.board.columns), framingOf(session).view];
    return { left: (column - left) / side, top: (row - top) / side, width: 1 / side, height: 1 / side };
  };
  const edges = h("div", { class: "beyond" });
  const showEdges = () => {
    const boxes = zoom.scale > 1 ? helpedCells(session).map(boxOf) : [];
    const view = boxes.length ? zoom.view : boxOf(0);
    const middles = boxes.map(({ left, top, width }) => [left + width / 2 - view.left, top + width / 2 - view.top]);
    for (const [side, isPast] of Object.entries({
      left: middles.some(([x]) => x < 0),
      right: middles.some(([x]) => x > view.width),
      up: middles.some(([, y]) => y < 0),
      down: middles.some(([, y]) => y > view.height),
    })) {
      edges.classList.toggle(side, isPast);
    }
  };

  let seen = { help: session.coach.help, selection: "" };
  let pressed = false;
  const follow = () => {
    if (pressed) return;
    const { board, selected, coach } = session;
    const contents = [board.givens, board.entries, board.marks].map((cells) => cells[selected ?? -1]);
    const before = seen;
    seen = { help: coach.help, selection: String([selected, contents]) };
    const helped = coach.help?.waiting || coach.help === before.help ? [] : helpedCells(session);
    const isBackToPlay = before.help && !coach.help;
    if (selected !== null && (seen.selection !== before.selection || isBackToPlay)) zoom.follow([boxOf(selected)]);
    else if (helped.length) zoom.follow(helped.map(boxOf));
    showEdges();
  };
  // A mouse selects as it presses, and the board must not slide under a drag.
  grid.addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType !== "mouse") return;
    pressed = true;
    const release = () => {
      pressed = false;
      follow();
    };
    addEventListener("pointerup", release, { once: true });
  });
  session.watch(follow);
  zoom.watch(showEdges);
  return edges;
}

/**
 * @param {Session} session
 * @returns {number[]} First what a step changes, then its pattern, then the digits that bear on it.
 */
function helpedCells(session) {
  const { help, scene } = session.coach;
  const { place = [], remove = [], uses = [] } = scene?.step ?? {};
  const [pointed, blockers] = [pointedCells(session), scene ? blockersOf(scene.board, scene.step) : []];
  const cells = [...[...place, ...remove, ...uses].map(({ cell }) => cell), ...pointed, ...blockers];
  return cells.length ? cells : accusedCells(help);
}
