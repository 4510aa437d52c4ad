/** A board as SVG. The one drawing serves play, thumbnails and the downloaded picture; board.css colours it. */

import { marksAt, placeOf, range } from "../model/board.js";
import { areasOf, innerWalls, stands } from "../model/partition.js";
import { svg } from "../ui/dom.js";
import { outerSides, wallEnds, wallMiddle } from "./edges.js";
import { CELL, drawPrimitive, pathOf } from "./figure-svg.js";
import { markPlaces } from "./marks.js";
import { CAGE_INSET, figureOrSketch, WALL_WIDTH } from "./sketch.js";
import { drawStep } from "./step-svg.js";

/** @import { Figure } from "../model/figure.js" */
/** @import { Board, Layer } from "../model/board.js" */
/** @import { Wall } from "../model/partition.js" */
/** @import { Step } from "../model/steps.js" */

/** @typedef {"peer" | "twin" | "pattern" | "reason" | "doubt" | "fault" | "selected"} Tint */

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
/** In cells. It keeps the cursor off the walls while they are being edited. */
const CURSOR_INSET = 0.05;
const POINTER_INSET = 0.02;

/**
 * @param {Board} board
 * @param {Look} look
 */
export function drawBoard(board, look = {}) {
  const { size } = board;
  const side = size * CELL;
  const { primitives, digits } = figureOrSketch(board);
  const viewBox = `${-MARGIN} ${-MARGIN} ${side + 2 * MARGIN} ${side + 2 * MARGIN}`;
  return svg(
    "svg",
    { class: size <= 6 ? "drawing small" : "drawing", viewBox, "aria-hidden": "true" },
    svg("rect", { class: "paper", width: side, height: side }),
    // A rule's shading lets these show through, so that neither hides the other.
    ...[...(look.tints ?? [])].map(([cell, tint]) => square(cell, size, `tint ${tint}`)),
    wallsAs("flagged-walls", look.flaggedWalls ?? [], size),
    svg("g", { class: "figure" }, ...primitives.map(drawPrimitive)),
    ...unfinishedWalls(board, look),
    svg("rect", { class: "frame", width: side, height: side }),
    ...range(size ** 2).flatMap((cell) => contents(board, cell, digits, look)),
    ...(look.flagged ?? []).map((cell) => flag(cell, board.size)),
    ...(look.crossed ?? []).map((cell) => cross(cell, board.size)),
    look.pointed && svg("path", { class: "pointed", d: pathOf(outerSides(look.pointed, size, POINTER_INSET)) }),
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
  svg("path", { class: inset ? "cursor inset" : "cursor", d: pathOf(outerSides([cell], size, inset)) });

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
  const dots = innerWalls(size).map((wall) => [wallMiddle(wall, size), wallMiddle(wall, size)]);
  return svg("path", { class: "handles", d: pathOf(dots) });
}

/** @type {(name: string, walls: Wall[], size: number) => SVGElement} */
const wallsAs = (name, walls, size) =>
  svg("path", { class: name, d: pathOf(walls.map((wall) => wallEnds(wall, size))) });

/**
 * What is no part of the puzzle yet, and so of no figure: cages with no clue, and walls that enclose nothing.
 * @param {Board} board
 * @param {Look} look
 */
function unfinishedWalls({ kind, size, cages, regions, targets }, { editing }) {
  const bare = areasOf(cages?.labels ?? []).filter((cells) => !cells.some((cell) => targets[cell]));
  const walls = [...(regions?.loose ?? [])];
  if (cages && kind === "kenken") {
    const inBare = new Set(bare.flat());
    walls.push(
      ...cages.loose,
      ...innerWalls(size).filter((wall) => stands(cages, wall) && wall.every((cell) => inBare.has(cell))),
    );
  }
  const heavy = walls.map((wall) => drawPrimitive(["stroke", wallEnds(wall, size), WALL_WIDTH, "print", "square"]));
  if (!cages || kind === "kenken") return heavy;
  const sides = editing === "cages" ? bare.flatMap((cells) => outerSides(cells, size, CAGE_INSET)) : [];
  return [...heavy, svg("path", { class: "cage", d: pathOf(sides) }), wallsAs("cage loose", cages.loose, size)];
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Figure["digits"]} digits
 * @param {Look} look
 */
function contents(board, cell, digits, { solution, trusted, wrong, step }) {
  const { x, y } = cornerOf(cell, board.size);
  /** @type {(value: number, name: string, across: number, down: number, fontSize: number) => SVGElement} */
  const write = (value, name, across, down, fontSize) => {
    const place = { x: x + across, y: y + down + fontSize * 0.36, "font-size": fontSize };
    return svg("text", { class: name, ...place }, board.alphabet[value - 1]);
  };
  /** @type {(value: number, name: string) => SVGElement} */
  const digit = (value, name) => write(value, `digit ${name}`, CELL / 2, digits.depth * CELL, digits.size * CELL);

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

  return markPlaces(board, cell, marksAt(board, cell)).map(({ value, across, down, fontSize }) =>
    write(value, "digit mark", across, down, fontSize),
  );
}
