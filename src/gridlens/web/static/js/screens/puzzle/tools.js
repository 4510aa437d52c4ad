/** The tools, which decide what a tap or a key does. Two are for playing, and the others edit the puzzle itself. */

import { hasClues } from "../../model/board.js";
import { isSettledByPlay } from "../../model/doubts.js";

/** @import { Board, Layer } from "../../model/board.js" */
/** @import { Doubt } from "../../model/doubts.js" */

/** @typedef {"play" | "notes" | "clues" | Layer} Tool */

/** @type {Record<Tool, { name: string, help?: string }>} */
export const TOOLS = {
  play: { name: "Play" },
  notes: { name: "Notes" },
  clues: { name: "Clues", help: "Pick a cell and set its printed digit." },
  cages: { name: "Cages", help: "Tap a dot for a wall, or a cell for its clue. Hold, then drag, to draw a cage." },
  regions: { name: "Regions", help: "Tap a dot for a wall. Hold, then drag, to draw a region." },
};
export const ALL_TOOLS = /** @type {Tool[]} */ (Object.keys(TOOLS));

/**
 * @param {Tool} tool
 * @returns {Layer | null}
 */
export const layerOf = (tool) => (tool === "cages" || tool === "regions" ? tool : null);

/** @param {Tool} tool */
export const isPlaying = (tool) => tool === "play" || tool === "notes";

/** @param {Board} board */
export const toolsOf = (board) =>
  ALL_TOOLS.filter((tool) => (tool !== "cages" && tool !== "regions") || board[tool] !== null);

/**
 * @param {Board} board
 * @param {Doubt} doubt
 * @returns {Tool}
 */
export function toolFor(board, doubt) {
  if (doubt.subject === "digit") return isSettledByPlay(doubt) ? "play" : "clues";
  return board.cages ? "cages" : "regions";
}

/**
 * The tool that editing starts with.
 * @param {Board} board
 * @returns {Tool}
 */
export function editingTool(board) {
  if (board.regions && !hasClues(board)) return "regions";
  return board.cages ? "cages" : "clues";
}

/**
 * Only a board with nothing to lose opens for editing.
 * @param {Board} board
 */
export const firstTool = (board) => (hasClues(board) ? "play" : editingTool(board));
