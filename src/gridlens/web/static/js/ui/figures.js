/** A board that is shown and not edited, and the words under a board. */

import { drawBoard } from "../drawing/board-svg.js";
import { figureOrSketch } from "../drawing/sketch.js";
import { figureOf } from "../model/figure.js";
import { fetchFigure } from "../services/figures.js";
import { h, setText } from "./dom.js";

/** @import { Board } from "../model/board.js" */

/** One at a time, so that a long list doesn't fill the server's queue. */
let queue = Promise.resolve();

/**
 * For a list. At this size a sketch lacks nothing but further rules, so only they are worth a request.
 * @param {Board} board
 */
export function thumbnail(board) {
  const drawing = drawBoard(board);
  const redraw = () => drawing.replaceChildren(...drawBoard(board).children);
  if (board.rules.length && !figureOf(board)) queue = queue.then(() => fetchFigure(board)).then(redraw, () => {});
  return drawing;
}

/** The rules that a drawing doesn't tell. */
export function ruleWords() {
  const element = h("p", { class: "rule-words", role: "note", "aria-label": "Rules" });
  const show = (/** @type {Board} */ board) => {
    const words = figureOrSketch(board).words.join(" ");
    element.hidden = !words && !board.diagonal;
    // It keeps its height while a figure is awaited, so that no control moves.
    if (words !== element.textContent) element.style.minHeight = figureOf(board) ? "" : `${element.offsetHeight}px`;
    setText(element, words);
  };
  return { element, show };
}
