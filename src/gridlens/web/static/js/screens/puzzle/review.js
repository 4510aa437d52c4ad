/** The list of things to check: faults, clashes, and each doubt beside its crop. */

import { hasClues, placeOf } from "../../model/board.js";
import { doubtSentence, placeOfDoubt, spotOf } from "../../model/doubt-words.js";
import { isHidden, isSameDoubt, settle } from "../../model/doubts.js";
import { confirmReading } from "../../model/edits.js";
import { otherReadings } from "../../model/other-readings.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { crop } from "./crops.js";
import { takeUpDoubt } from "./doubt-actions.js";
import { editingTool } from "./tools.js";

/** @import { Doubt } from "../../model/doubts.js" */
/** @import { Fault } from "../../model/faults.js" */
/** @import { Session } from "./session.js" */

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
  const showBoard = () => {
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
      ...faults.map((fault) => faultItem(session, fault, showBoard)),
      ...board.doubts.map((doubt) => doubtItem(session, doubt, showBoard)),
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
 * @param {() => void} showBoard
 */
function faultItem(session, { cells, text, tool: mending }, showBoard) {
  const { board } = session;
  const tool = mending ?? (cells.every((cell) => board.givens[cell]) ? "clues" : editingTool(board));
  const change = () => {
    session.select(cells[0], tool);
    showBoard();
  };
  return h("li", { class: "fault" }, h("p", {}, text), button("Change", change, { look: "small" }));
}

/**
 * @param {Session} session
 * @param {Doubt} doubt
 * @param {() => void} showBoard
 */
function doubtItem(session, doubt, showBoard) {
  const { board, photo } = session;
  const place = placeOfDoubt(board, doubt);
  const cells = doubt.subject === "target" ? [doubt.cells[0]] : doubt.cells;
  const spot = spotOf(board, doubt);
  const places = spot ? [spot] : cells.map((cell) => placeOf(cell, board.columns));
  const sentence = doubtSentence(board, doubt);
  const picture = photo && cells.length > 0 && crop(photo, places, place, sentence);
  const keep = () => session.edit(settle(session.board, (open) => isSameDoubt(open, doubt)));
  const change = async () => (await takeUpDoubt(session, doubt)) && showBoard();
  const keeping = isHidden(doubt) ? "It is empty" : doubt.seen === "marks" ? "They mean no rule" : "Keep";
  const changing = isHidden(doubt) ? "Type the clue" : "Change";
  const choices = [
    button(keeping, keep, { look: "small" }),
    ...otherReadings(board, doubt).map(({ label, take }) =>
      button(label, () => session.edit(take(session.board)), { look: "small" }),
    ),
    doubt.seen !== "diagonals" && button(changing, change, { look: "small" }),
  ];
  const words = h("p", {}, h("strong", {}, place), " ", sentence);
  return h("li", {}, picture, h("div", {}, words, h("div", { class: "choices" }, ...choices)));
}
