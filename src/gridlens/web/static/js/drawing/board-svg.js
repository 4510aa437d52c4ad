/** A board as SVG. The one drawing serves play, thumbnails and the downloaded picture; board.css colours it. */

import { marksAt, placeOf, range, targetText } from "../model/board.js";
import { blockLabels, diagonalsOf } from "../model/houses.js";
import { areaAt, areasOf, innerWalls, stands } from "../model/partition.js";
import { svg } from "../ui/dom.js";
import { markPlaces } from "./marks.js";
import { CELL, gridPath, insetPath, wallMiddle, wallsPath } from "./outlines.js";
import { drawStep } from "./step-svg.js";

/** @import { Board, Layer } from "../model/board.js" */
/** @import { Wall } from "../model/partition.js" */
/** @import { Step } from "../model/steps.js" */

/** @typedef {"diagonal" | "peer" | "twin" | "pattern" | "reason" | "doubt" | "fault" | "selected"} Tint */

/**
 * What is shown on a board besides its own contents.
 * @typedef {object} Look
 * @property {number[] | null} [solution] Drawn in the revealed cells.
 * @property {boolean} [trusted]
 * @property {Map<number, Tint>} [tints]
 * @property {Set<number>} [wrong] Cells whose digit is drawn as a mistake.
 * @property {number[]} [crossed] Entries that a check found wrong.
 * @property {number[]} [pointed] Cells to look at.
 * @property {Step} [step] Drawn with the board's marks as its candidates.
 * @property {number[]} [flagged] Cells with a doubt.
 * @property {Wall[]} [flaggedWalls]
 * @property {number | null} [selected]
 * @property {Layer | null} [editing] The walls that get handles.
 */

const MARGIN = 4;
const CAGE_INSET = 9;
/** Keeps the cursor off the walls while they are being edited. */
const CURSOR_INSET = 5;
const POINTER_INSET = 2;

/**
 * @param {Board} board
 * @param {Look} look
 */
export function drawBoard(board, look = {}) {
  const side = board.size * CELL;
  /** @type {Map<number, Tint>} */
  const tints = new Map(diagonalsOf(board).flatMap((cells) => cells.map((cell) => [cell, "diagonal"])));
  for (const [cell, tint] of look.tints ?? []) tints.set(cell, tint);
  const viewBox = `${-MARGIN} ${-MARGIN} ${side + 2 * MARGIN} ${side + 2 * MARGIN}`;
  return svg(
    "svg",
    { class: `drawing ${board.kind}${board.size <= 6 ? " small" : ""}`, viewBox, "aria-hidden": "true" },
    svg("rect", { class: "paper", width: side, height: side }),
    ...[...tints].map(([cell, tint]) => square(cell, board.size, `tint ${tint}`)),
    board.diagonal && svg("path", { class: "diagonals", d: `M0 0L${side} ${side}M0 ${side}L${side} 0` }),
    svg("path", { class: "rules", d: gridPath(board.size) }),
    ...killerCages(board, look),
    ...targets(board, tints),
    svg("path", { class: "flagged-walls", d: wallsPath(look.flaggedWalls ?? [], board.size) }),
    svg("path", { class: "walls", d: wallsPath(heavyWalls(board), board.size) }),
    svg("rect", { class: "frame", width: side, height: side, rx: 2 }),
    ...range(board.size ** 2).flatMap((cell) => contents(board, cell, look)),
    ...(look.flagged ?? []).map((cell) => flag(cell, board.size)),
    ...(look.crossed ?? []).map((cell) => cross(cell, board.size)),
    look.pointed && svg("path", { class: "pointed", d: insetPath(look.pointed, board.size, POINTER_INSET) }),
    typeof look.selected === "number" && cursor(look.selected, board.size, look.editing ? CURSOR_INSET : 0),
    ...(look.step ? drawStep(board, look.step) : []),
    look.editing && handles(board.size),
  );
}

/**
 * @param {number} cell
 * @param {number} size
 */
function cornerOf(cell, size) {
  const [row, column] = placeOf(cell, size);
  return { x: column * CELL, y: row * CELL };
}

/**
 * @param {number} cell
 * @param {number} size
 * @param {string} name
 */
const square = (cell, size, name) => svg("rect", { class: name, ...cornerOf(cell, size), width: CELL, height: CELL });

/**
 * @param {number} cell
 * @param {number} size
 * @param {number} inset
 */
const cursor = (cell, size, inset) =>
  svg("path", { class: inset ? "cursor inset" : "cursor", d: insetPath([cell], size, inset) });

/**
 * A folded corner, so that a doubt is not told by colour alone.
 * @param {number} cell
 * @param {number} size
 */
function flag(cell, size) {
  const { x, y } = cornerOf(cell, size);
  return svg("path", { class: "flag", d: `M${x + CELL - 2} ${y + 2}h-26l26 26z` });
}

/**
 * Likewise for a mistake.
 * @param {number} cell
 * @param {number} size
 */
function cross(cell, size) {
  const { x, y } = cornerOf(cell, size);
  return svg("path", { class: "cross", d: `M${x + CELL - 25} ${y + 11}l14 14m0-14l-14 14` });
}

/** @param {number} size */
function handles(size) {
  const dots = innerWalls(size).map((wall) => `M${wallMiddle(wall, size).join(" ")}h0`);
  return svg("path", { class: "handles", d: dots.join("") });
}

/** @param {Board} board */
function heavyWalls(board) {
  const boxes = { labels: blockLabels(board) ?? [], loose: [] };
  const partition = (board.kind === "kenken" ? board.cages : board.regions) ?? boxes;
  return innerWalls(board.size).filter((wall) => stands(partition, wall));
}

/**
 * @param {Board} board
 * @param {Look} look
 */
function killerCages({ kind, size, cages, targets }, { editing }) {
  if (kind !== "killer" || !cages) return [];
  const outlines = areasOf(cages.labels).flatMap((cells) => {
    const hasClue = cells.some((cell) => targets[cell]);
    if (!hasClue && editing !== "cages") return [];
    return [svg("path", { class: hasClue ? "cage" : "cage bare", d: insetPath(cells, size, CAGE_INSET) })];
  });
  return [...outlines, svg("path", { class: "cage loose", d: wallsPath(cages.loose, size) })];
}

/**
 * @param {Board} board
 * @param {Map<number, Tint>} tints
 */
function targets({ kind, size, cages, targets }, tints) {
  return targets.flatMap((target, cell) => {
    if (!target || !cages) return [];
    const { x, y } = cornerOf(cell, size);
    const label = targetText(kind, target, areaAt(cages, cell).length);
    const fontSize = Math.min(size <= 6 ? 24 : 28, 140 / label.length);
    const patch = { x: x + 3, y: y + 3, width: label.length * fontSize * 0.64 + 6, height: fontSize + 2 };
    return [
      kind === "killer" && svg("rect", { class: tints.has(cell) ? `tint ${tints.get(cell)}` : "paper", ...patch }),
      svg("text", { class: "target", x: x + 7, y: y + 5 + fontSize * 0.85, "font-size": fontSize }, label),
    ];
  });
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Look} look
 */
function contents(board, cell, { solution, trusted, wrong, step }) {
  const { x, y } = cornerOf(cell, board.size);
  /** @type {(value: number, name: string, across: number, down: number, fontSize: number) => SVGElement} */
  const write = (value, name, across, down, fontSize) => {
    const place = { x: x + across, y: y + down + fontSize * 0.36, "font-size": fontSize };
    return svg("text", { class: name, ...place }, board.alphabet[value - 1]);
  };
  const large = board.cages || board.alphabet.some((symbol) => symbol.length > 1) ? 54 : 62;
  /** @type {(value: number, name: string) => SVGElement} */
  const digit = (value, name) => write(value, `digit ${name}`, 50, board.cages ? 57 : 50, large);

  const [given, entry] = [board.givens[cell], board.entries[cell]];
  const answer = solution && board.revealed.includes(cell) ? solution[cell] : 0;
  const flaw = wrong?.has(cell) ? " wrong" : "";
  if (given) return [digit(given, `given${flaw}`)];
  if (answer && answer !== entry) {
    const drawn = digit(answer, trusted ? "answer" : "answer doubtful");
    return entry ? [drawn, write(entry, "digit struck", 83, 80, 27)] : [drawn];
  }
  if (entry) return [digit(entry, answer ? "entry confirmed" : `entry${flaw}`)];
  if (step) return [];

  return markPlaces(board, marksAt(board, cell)).map(({ value, across, down, fontSize }) =>
    write(value, "digit mark", across, down, fontSize),
  );
}
