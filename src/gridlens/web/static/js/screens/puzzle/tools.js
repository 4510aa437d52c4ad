/** The tools, which decide what a tap or a key does to the board. */

import { hasClues } from "../../model/board.js";

/** @import { Verdict } from "../../formats/records.js" */
/** @import { Board, Layer } from "../../model/board.js" */
/** @import { Doubt } from "../../model/doubts.js" */

/** @typedef {"play" | "notes" | "clues" | Layer} Tool */

/** @type {Record<Tool, { name: string, help: string }>} */
export const TOOLS = {
  play: { name: "Play", help: "Pick a cell and put in your own digit." },
  notes: { name: "Notes", help: "Pick a cell and pencil in its candidates." },
  clues: { name: "Clues", help: "Pick a cell and set its printed digit." },
  cages: { name: "Cages", help: "Tap a dot for a wall, drag over cells for a cage, pick a cell for its clue." },
  regions: { name: "Regions", help: "Tap a dot for a wall, or drag over the cells of a region." },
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
  if (doubt.subject === "digit") return board.entries[doubt.cells[0]] ? "play" : "clues";
  return board.cages ? "cages" : "regions";
}

/**
 * Play a sound puzzle, and mend any other.
 * @param {Board} board
 * @param {Verdict | null} verdict
 * @returns {Tool}
 */
export function firstTool(board, verdict) {
  if (hasClues(board) && !board.unsure && (verdict?.status ?? "solved") === "solved") return "play";
  if (board.regions && !hasClues(board)) return "regions";
  return board.cages ? "cages" : "clues";
}
