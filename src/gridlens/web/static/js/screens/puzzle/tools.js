/** The tools, which decide what a tap or a key does. Two are for playing, and the others edit the puzzle itself. */

import { hasClues } from "../../model/board.js";
import { FACTS } from "../../model/kinds.js";

/** @import { Board, Layer } from "../../model/board.js" */
/** @import { Kind } from "../../model/kinds.js" */
/** @import { Placement, Sort } from "../../model/rules.js" */

/** @typedef {"play" | "notes" | "clues" | Layer | "blocks" | "sums" | "signs" | "outside" | "rules"} Tool */

/** @type {(kind: Kind, term: string, placement: Placement, number: string | null) => Sort} */
const ownSort = (kind, term, placement, number) => {
  const name = FACTS[kind].ownRule ?? "";
  return { name, term, sentence: "", placement, lists: ["cells"], number, hasValues: false, usual: [] };
};

/** @type {Record<Tool, { name: string, help?: string, kind?: Kind, sort?: Sort }>} One with a sort draws that rule. */
export const TOOLS = {
  play: { name: "Play" },
  notes: { name: "Notes" },
  clues: { name: "Clues", help: "Pick a cell and set its printed digit." },
  cages: { name: "Cages", help: "Tap a dot for a wall, or a cell for its clue. Hold, then drag, to draw a cage." },
  regions: { name: "Regions", help: "Tap a dot for a wall. Hold, then drag, to draw a region." },
  blocks: {
    name: "Blocks",
    help: "Tap a cell to make it a block, or white again. Hold, then drag, for several.",
    kind: "kakuro",
  },
  sums: {
    name: "Sums",
    help: "Tap a block's upper half for its sum across, or its lower half for down.",
    kind: "kakuro",
  },
  signs: {
    name: "Signs",
    help: "Tap between two cells for a sign. Tap again to turn it, and again to remove it.",
    kind: "futoshiki",
    sort: ownSort("futoshiki", "sign", "pair", null),
  },
  outside: {
    name: "Outside",
    help: "Tap a place round the edge, and type its clue.",
    kind: "skyscrapers",
    sort: ownSort("skyscrapers", "clue", "side", "value"),
  },
  rules: { name: "Rules", help: "Choose a rule to add, change or remove." },
};
export const ALL_TOOLS = /** @type {Tool[]} */ (Object.keys(TOOLS));

/**
 * @param {Tool} tool
 * @returns {Layer | null}
 */
export const layerOf = (tool) => (tool === "cages" || tool === "regions" ? tool : null);

/** @param {Tool} tool */
export const isPlaying = (tool) => tool === "play" || tool === "notes";

/**
 * Whether keys put digits in the selected cell.
 * @param {Tool} tool
 */
export const writesDigits = (tool) => isPlaying(tool) || tool === "clues";

/** @param {Tool} tool */
export const picksBlocks = (tool) => TOOLS[tool].kind === "kakuro";

/**
 * Someone with no further rule doesn't meet the tool for them.
 * @param {Board} board
 * @param {Tool} current
 */
export function toolsOf(board, current) {
  const hasFurther = board.rules.some(({ rule }) => rule !== FACTS[board.kind].ownRule);
  return ALL_TOOLS.filter((tool) => {
    if (tool === "rules") return hasFurther || current === tool;
    const layer = layerOf(tool);
    return layer ? board[layer] !== null : (TOOLS[tool].kind ?? board.kind) === board.kind;
  });
}

/**
 * The tool that editing starts with.
 * @param {Board} board
 * @returns {Tool}
 */
export function editingTool(board) {
  if (!hasClues(board) && (board.regions || board.blocks)) return board.blocks ? "blocks" : "regions";
  return board.cages ? "cages" : (ALL_TOOLS.findLast((tool) => TOOLS[tool].kind === board.kind) ?? "clues");
}

/**
 * Only a board with nothing to lose opens for editing.
 * @param {Board} board
 */
export const firstTool = (board) => (hasClues(board) ? "play" : editingTool(board));
