/** Drawing, changing and removing a rule with the session's pen. */

import { cellName, digitCount, isHole } from "../../model/board.js";
import { withRule } from "../../model/drawn.js";
import { messageOf } from "../../model/failure.js";
import { aimedPen, isDrawn, isOutside, newPen, penFor, ruleAt, ruleOf, withNextMark } from "../../model/rules.js";
import { fetchFigure } from "../../services/figures.js";
import { capitalised } from "../../ui/dom.js";
import { announce, toast } from "../../ui/toast.js";
import { numberWith, retype, selectedCell } from "./typing.js";

/** @import { Pen, Step } from "../../model/rules.js" */
/** @import { Session } from "./session.js" */

const HIGHEST_NUMBER = 999;

/**
 * Put the pen on the edge, corner or side that lies `step` away from a cell. On an edge, that changes its mark.
 * @param {Session} session
 * @param {Step} step
 * @param {number | null} cell
 */
export function aim(session, step, cell = selectedCell(session)) {
  const { board, pen: held } = session;
  const pen = held && cell !== null && aimedPen(board, held.sort, cell, step);
  if (!pen) return;
  if (pen.sort.placement === "pair") session.edit(withNextMark(board, pen));
  const rule = ruleAt(session.board, pen);
  session.hold(rule ? { ...penFor(board, pen.sort, rule), step: pen.step } : pen);
  announce(rule ? describePen(session) : `No ${pen.sort.term} here.`);
}

/**
 * Add cells to the rule being drawn. One that is in it already goes out, unless a line is crossing itself there.
 * @param {Session} session
 * @param {number[]} cells
 */
export function pick(session, cells) {
  const { board, pen } = session;
  if (!pen) return;
  const [had, open] = [pen.lists[pen.list], cells.filter((cell) => !isHole(board, cell))];
  const isPath = pen.sort.placement === "line" && !pen.list;
  const taken = isPath ? had.slice(-1) : had;
  const isUndoing = open.length === 1 && taken.includes(open[0]);
  const added = open.filter((cell, at) => (isPath && at) || !taken.includes(cell));
  const list = isUndoing ? had.toSpliced(had.lastIndexOf(open[0]), 1) : [...had, ...added];
  session.hold({ ...pen, lists: pen.lists.with(pen.list, list) });
  announce(describePen(session));
}

/**
 * @param {Session} session
 * @param {string} digit
 */
export function typeRuleDigit(session, digit) {
  const { pen, board, tool } = session;
  if (!pen?.sort.number || pen.sort.usual.length > 1) return;
  const number = numberWith(session, digit, tool === "outside" ? digitCount(board) : HIGHEST_NUMBER);
  const isNone = !number && (tool === "outside" || !isOutside(pen.sort));
  write(session, { ...pen, number: isNone ? null : number }, String(number));
}

/**
 * @param {Session} session
 * @param {number} value
 */
export function typeRuleValue(session, value) {
  const { pen } = session;
  if (!pen) return;
  const { values, sort, lists } = pen;
  // A corner's list may repeat a digit, and has one for each cell at most.
  const kept = isDrawn(sort) ? values.filter((each) => each !== value) : values.length < lists[0].length ? values : [];
  const isOut = isDrawn(sort) && values.includes(value);
  write(session, { ...pen, values: isOut ? kept : [...kept, value] }, "");
}

/** @param {Session} session */
export function eraseWithPen(session) {
  const { pen } = session;
  if (!pen) return;
  const cells = pen.lists[pen.list];
  if (!isDrawn(pen.sort)) write(session, { ...pen, number: null, values: [] }, "");
  else if (session.typing) write(session, { ...pen, number: null }, "");
  else if (cells.length) pick(session, cells.slice(-1));
}

/**
 * A rule that is drawn but not yet added must not vanish. If the board can't take it, it stays in hand instead.
 * @param {Session} session
 * @param {() => void} leave Whatever takes the pen away.
 */
export async function afterDrawing(session, leave) {
  const isDrawing = () => Boolean(session.pen && isDrawn(session.pen.sort) && session.pen.lists[0].length);
  if (isDrawing()) await finishRule(session);
  // The choice of tool has moved by itself, and a redraw puts it back.
  if (isDrawing()) session.hold(session.pen);
  else leave();
}

/**
 * The service judges a drawn rule before the board takes it, so that a slip can be mended while it is still in hand.
 * @param {Session} session
 */
export async function finishRule(session) {
  const { board, pen } = session;
  if (!pen || !isDrawn(pen.sort)) return;
  if (!pen.lists[0].length) return toast("Tap its cells first.");
  const rule = ruleOf(board, pen);
  const trouble = await fetchFigure(withRule(board, pen.replaces, rule)).then(() => null, messageOf);
  if (session.pen !== pen) return;
  if (trouble) return toast(trouble);
  session.hold(newPen(pen.sort));
  session.edit(withRule(session.board, pen.replaces, rule));
  announce(`${capitalised(pen.sort.term)} ${pen.replaces ? "changed" : "added"}.`);
}

/** @param {Session} session */
export function describePen({ board, pen }) {
  if (!pen) return "";
  const { sort, lists, number, values } = pen;
  const cells = isOutside(sort) ? lists[0].slice(0, 1) : lists.flat();
  const places = cells.map((cell) => cellName(cell, board.columns)).join("; ");
  return [capitalised(sort.term), number, ...values, places && `at ${places}`]
    .filter((part) => part !== null)
    .join(" ");
}

/**
 * A rule that is being drawn only takes note of its number. Any other is changed on the board.
 * @param {Session} session
 * @param {Pen} pen
 * @param {string} typed The digits so far, if more may follow.
 */
function write(session, pen, typed) {
  const { board } = session;
  const [cell] = pen.lists[0];
  if (!isDrawn(pen.sort) && cell === undefined) return toast("Tap its place first.");
  session.hold(pen, { keepTyping: true });
  if (isDrawn(pen.sort)) {
    session.typing = typed ? { text: typed, at: performance.now(), before: board } : null;
  } else {
    const rule = pen.number !== null || pen.values.length ? ruleOf(board, pen) : null;
    retype(session, cell, typed, withRule(board, ruleAt(board, pen), rule));
  }
  announce(describePen(session));
}
