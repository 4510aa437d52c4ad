/** Get a board's figure from the service, once for each state of its rules. */

import { isSketchedInFull } from "../drawing/sketch.js";
import { figureKey, figureOf, rememberFigure } from "../model/figure.js";
import { askFigure } from "./jobs.js";
import { within } from "./patience.js";

/** @import { Board } from "../model/board.js" */

const OPENING_PATIENCE_MS = 700;

/**
 * @param {Board} board
 * @param {AbortSignal} [signal]
 * @returns Null while its walls make no puzzle.
 */
export async function fetchFigure(board, signal) {
  const key = figureKey(board);
  if (key && !figureOf(board)) rememberFigure({ ...(await askFigure(board, signal)), key });
  return figureOf(board);
}

/**
 * Where a sketch would lack some of a board's rules, a screen waits a moment for its figure before it opens.
 * @param {Board} board
 */
export async function awaitFurtherRules(board) {
  if (!isSketchedInFull(board)) await within(OPENING_PATIENCE_MS, fetchFigure(board)).catch(() => {});
}
