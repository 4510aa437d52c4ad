/** What a tap or a stroke on the board does, for the tools that need to know more than its cell. */

import { wallMiddle } from "../../drawing/edges.js";
import { isHole } from "../../model/board.js";
import { enclose } from "../../model/edits.js";
import { innerWalls } from "../../model/partition.js";
import { isDrawn } from "../../model/rules.js";
import { toggleWall } from "./actions.js";
import { aim, pick } from "./rule-actions.js";
import { toggleBlocks } from "./run-actions.js";
import { layerOf } from "./tools.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Pen, Step } from "../../model/rules.js" */
/** @import { Session } from "./session.js" */

/** In cells. */
export const WALL_REACH = 0.27;

/**
 * Whether the tool makes anything of a drag.
 * @param {Session} session
 */
export const takesStrokes = ({ tool, pen }) =>
  Boolean(layerOf(tool) || tool === "blocks" || (pen && isDrawn(pen.sort)));

/**
 * @param {Session} session
 * @param {number[]} cells
 */
export function onStroke(session, cells) {
  const layer = layerOf(session.tool);
  session.select(cells[0]);
  if (session.pen) pick(session, cells);
  else if (!layer) toggleBlocks(session, cells);
  else {
    session.edit(enclose(session.board, layer, cells));
    // The clue that comes next is this cage's, however large it is.
    session.typing = { text: "", at: 0, before: session.board };
  }
}

/**
 * @param {Session} session
 * @param {Point} point In cells from the board's top left. It may lie outside.
 * @param {number} cell The nearest.
 */
export function onTap(session, point, cell) {
  const { board, tool, pen } = session;
  const [right, down] = [point[0] - (cell % board.columns) - 0.5, point[1] - Math.floor(cell / board.columns) - 0.5];
  const isInside = Math.max(Math.abs(right), Math.abs(down)) <= 0.5;
  if (pen && !isDrawn(pen.sort)) {
    const step = stepTowards(pen, down, right, isInside);
    session.select(step ? null : cell);
    if (step) aimFrom(session, pen, cell, step, [down, right]);
  } else if (tool === "sums") {
    // In a white cell, another tap takes its other run.
    const isAcross = isHole(board, cell) ? right >= down : (session.way === "right") !== (cell === session.selected);
    session.select(cell);
    session.turn(isAcross ? "right" : "down");
  } else if (layerOf(tool)) {
    session.select(cell);
    const wall = innerWalls(board).find((each) => {
      const [x, y] = wallMiddle(each, board.columns);
      return Math.hypot(x - point[0], y - point[1]) < WALL_REACH;
    });
    if (wall) toggleWall(session, wall);
  } else if (isInside && takesStrokes(session)) onStroke(session, [cell]);
  else if (isInside) session.select(cell);
}

/**
 * Which way from its cell's middle a tap points, among the ways that the pen's rule can lie.
 * @param {Pen} pen
 * @param {number} down
 * @param {number} right
 * @param {boolean} isInside
 * @returns {Step | null} Null if it only picks the cell.
 */
function stepTowards({ sort: { placement } }, down, right, isInside) {
  if (placement === "corner") return [Math.sign(down) || 1, Math.sign(right) || 1];
  const reach = Math.max(Math.abs(down), Math.abs(right));
  if (placement === "pair" ? reach < 0.5 - WALL_REACH : isInside) return null;
  return Math.abs(down) === reach ? [Math.sign(down), 0] : [0, Math.sign(right)];
}

/**
 * Two diagonals begin at a place outside, so another tap there takes the other one.
 * @param {Session} session
 * @param {Pen} pen
 * @param {number} cell
 * @param {Step} step
 * @param {[number, number]} offset From the cell's middle to the tap, down and right.
 */
function aimFrom(session, pen, cell, step, offset) {
  if (pen.sort.placement !== "diagonal") return aim(session, step, cell);
  const { columns, size } = session.board;
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  const [outDown, outRight] = offset.map((at) => (Math.abs(at) > 0.5 ? Math.sign(at) : 0));
  const starts = [-1, 1].flatMap((slant) => {
    const [down, right] = [outDown || slant, outRight || slant];
    const [firstRow, firstColumn] = [row + outDown - down, column + outRight - right];
    const isOn = Math.min(firstRow, firstColumn) >= 0 && Math.max(firstRow, firstColumn) < size;
    return isOn ? [{ first: firstRow * columns + firstColumn, back: /** @type {Step} */ ([down, right]) }] : [];
  });
  const held = starts.findIndex(
    ({ first, back }) => pen.lists[0][0] === first && pen.step[0] === -back[0] && pen.step[1] === -back[1],
  );
  const next = starts[(held + 1) % starts.length];
  if (next) aim(session, next.back, next.first);
}
