/** A board that is shown and not edited, and the words under a board. */

import { drawBoard } from "../drawing/board-svg.js";
import { figureOrSketch, isSketchedInFull } from "../drawing/sketch.js";
import { figureOf } from "../model/figure.js";
import { FACTS } from "../model/kinds.js";
import { fetchFigure } from "../services/figures.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @import { Board } from "../model/board.js" */

/** One at a time, so that a long list doesn't fill the service's queue. */
let queue = Promise.resolve();

/**
 * For a list, where only a board whose sketch would lack rules is worth a request.
 * @param {Board} board
 */
export function thumbnail(board) {
  const drawing = drawBoard(board);
  const redraw = () => drawing.replaceWith(drawBoard(board));
  if (!isSketchedInFull(board) && !figureOf(board)) queue = queue.then(() => fetchFigure(board)).then(redraw, () => {});
  return drawing;
}

/** The rules that a drawing doesn't tell. Where a phone has room for only their start, a button shows the rest. */
export function ruleWords() {
  const text = h("p", { role: "note", "aria-label": "Rules" });
  const onclick = () => openDialog("Rules", h("p", {}, text.textContent));
  const more = h("button", { type: "button", hidden: true, onclick }, "All rules");
  const element = h("div", { class: "rule-words" }, text, more);
  const offerMore = () =>
    requestAnimationFrame(() => more.toggleAttribute("hidden", text.scrollHeight <= text.clientHeight + 2));
  new ResizeObserver(offerMore).observe(text);
  /** @type {(board: Board, figure?: ReturnType<typeof figureOrSketch>) => void} */
  const show = (board, figure = figureOrSketch(board)) => {
    const words = (FACTS[board.kind].isFamiliar || !figure.sentences.length ? figure.words : figure.sentences).join(
      " ",
    );
    element.hidden = !words && !board.diagonal;
    if (words === text.textContent) return;
    // It keeps its height while a figure is awaited, so that no control moves.
    element.style.minHeight = figureOf(board) ? "" : `${element.offsetHeight}px`;
    text.textContent = words;
    offerMore();
  };
  return { element, show };
}
