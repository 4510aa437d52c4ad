/** The list of things to check: faults, clashes, and each doubt beside its crop. */

import { hasClues } from "../../model/board.js";
import { doubtSentence, isHidden, isSameDoubt, otherReadingLabel, placeOfDoubt } from "../../model/doubts.js";
import { confirmReading, settle, takeOtherReading } from "../../model/edits.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { crop } from "./crops.js";
import { editingTool, toolFor } from "./tools.js";

/** @import { Doubt } from "../../model/doubts.js" */
/** @import { Fault } from "../../model/faults.js" */
/** @import { Session } from "./session.js" */
/** @import { Tool } from "./tools.js" */

/** @typedef {(cell: number, tool: Tool) => void} GoTo */

/**
 * @param {Session} session
 * @param {() => void} focusBoard
 */
export function review(session, focusBoard) {
  const heading = h("h2", { tabindex: -1 }, "To check");
  const confirmAll = button("All correct", () => session.edit(confirmReading(session.board)), { look: "small" });
  const items = h("ul");
  const element = h(
    "section",
    { class: "review", "aria-label": "To check" },
    h("header", {}, heading, confirmAll),
    items,
  );
  /** @type {GoTo} */
  const goTo = (cell, tool) => {
    session.select(cell, tool);
    scrollTo(0, 0);
    focusBoard();
  };

  let shown = "";
  session.watch(() => {
    const { board, verdict } = session;
    const faults = hasClues(board) ? [...session.faults, ...(verdict?.clashes ?? [])] : [];
    const key = JSON.stringify([faults, board.doubts, board.unsure]);
    if (key === shown) return;
    shown = key;
    const hadFocus = element.contains(document.activeElement);
    const vague = board.unsure && !board.doubts.length;
    fill(
      items,
      ...faults.map((fault) => faultItem(session, fault, goTo)),
      ...board.doubts.map((doubt) => doubtItem(session, doubt, goTo)),
      vague &&
        h("li", {}, `The picture was hard to read. Compare every clue with ${session.photo ? "it" : "the original"}.`),
    );
    confirmAll.hidden = !vague && board.doubts.length < 2;
    element.hidden = !items.children.length;
    if (hadFocus && element.hidden) focusBoard();
    else if (hadFocus) heading.focus({ preventScroll: true });
  });
  const show = () => {
    heading.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  };
  return { element, show };
}

/**
 * @param {Session} session
 * @param {Fault} fault
 * @param {GoTo} goTo
 */
function faultItem({ board }, { cells, text, tool: mending }, goTo) {
  const tool = mending ?? (cells.every((cell) => board.givens[cell]) ? "clues" : editingTool(board));
  const change = button("Change", () => goTo(cells[0], tool), { look: "small" });
  return h("li", { class: "fault" }, h("p", {}, text), change);
}

/**
 * @param {Session} session
 * @param {Doubt} doubt
 * @param {GoTo} goTo
 */
function doubtItem(session, doubt, goTo) {
  const { board, photo } = session;
  const place = placeOfDoubt(board, doubt);
  const cells = doubt.subject === "target" ? [doubt.cells[0]] : doubt.cells;
  const sentence = doubtSentence(board, doubt);
  const picture = photo && cells.length > 0 && crop(photo, cells, place, sentence);
  const keep = () => session.edit(settle(session.board, (open) => isSameDoubt(open, doubt)));
  const useOther = () => session.edit(takeOtherReading(session.board, doubt) ?? session.board);
  const keeping = isHidden(doubt) ? "It is empty" : doubt.seen === "marks" ? "They mean no rule" : "Keep";
  const changing = isHidden(doubt) ? "Type the clue" : "Change";
  const choices = [
    button(keeping, keep, { look: "small" }),
    takeOtherReading(board, doubt) && button(otherReadingLabel(board, doubt), useOther, { look: "small" }),
    doubt.subject !== "rule" &&
      button(changing, () => goTo(doubt.cells[0], toolFor(session.board, doubt)), { look: "small" }),
  ];
  const words = h("p", {}, h("strong", {}, place), " ", sentence);
  return h("li", {}, picture, h("div", {}, words, h("div", { class: "choices" }, ...choices)));
}
