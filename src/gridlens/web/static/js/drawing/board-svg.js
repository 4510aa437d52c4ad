/** A board as SVG. The one drawing serves play, thumbnails and the downloaded picture; board.css colours it. */

import { cellCount, isHole, marksAt, placeOf, range } from "../model/board.js";
import { areasOf, innerWalls, stands } from "../model/partition.js";
import { svg } from "../ui/dom.js";
import { outerSides, wallEnds, wallMiddle } from "./edges.js";
import { CELL, drawPrimitive, pathOf } from "./figure-svg.js";
import { markPlaces } from "./marks.js";
import { drawPen, drawPlaces } from "./pen-svg.js";
import { CAGE_INSET, figureOrSketch, WALL_WIDTH } from "./sketch.js";
import { drawStep } from "./step-svg.js";
import { viewOf } from "./view.js";

/** @import { Figure } from "../model/figure.js" */
/** @import { Board, Layer } from "../model/board.js" */
/** @import { Wall } from "../model/partition.js" */
/** @import { Pen } from "../model/rules.js" */
/** @import { View } from "./view.js" */
/** @import { Step } from "../model/steps.js" */

/** @typedef {{ row: number, column: number, radius: number }} Ring Its centre counts from the first cell's. */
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
 * @property {Ring[]} [ringed] Doubts that are not about a cell's digit.
 * @property {number | null} [selected]
 * @property {Layer | null} [editing] The walls that get handles.
 * @property {Pen | null} [pen]
 * @property {Omit<Figure, "distinct">} [figure] In place of its own.
 * @property {View} [view]
 */

/** In cells. It keeps the cursor off the walls while they are being edited. */
const CURSOR_INSET = 0.05;
const POINTER_INSET = 0.02;

/**
 * @param {Board} board
 * @param {Look} look
 */
export function drawBoard(board, look = {}) {
  const { columns } = board;
  const figure = look.figure ?? figureOrSketch(board);
  const { primitives, digits } = figure;
  const { left, top, side } = look.view ?? viewOf(board, figure);
  const viewBox = [left, top, side, side].map((length) => length * CELL).join(" ");
  const cells = range(cellCount(board));
  const paper = board.kind === "samurai" ? cells.filter((cell) => !isHole(board, cell)) : cells;
  const cursorInset = digits.inset || (look.editing ? CURSOR_INSET : 0);
  return svg(
    "svg",
    { class: side < 7 ? "drawing small" : "drawing", viewBox, "aria-hidden": "true" },
    svg("path", { class: "paper", d: paper.map((cell) => squarePath(cell, columns, digits.inset)).join("") }),
    // A rule's shading lets these show through, so that neither hides the other.
    ...[...(look.tints ?? [])].map(([cell, tint]) => square(cell, columns, `tint ${tint}`, digits.inset)),
    wallsAs("flagged-walls", look.flaggedWalls ?? [], columns),
    svg("g", { class: "figure" }, ...primitives.map(drawPrimitive)),
    look.pen && drawPlaces(board, look.pen),
    ...unfinishedWalls(board, look),
    svg("rect", { class: "frame", width: columns * CELL, height: board.size * CELL }),
    ...cells.flatMap((cell) => contents(board, cell, digits, look)),
    ...(look.flagged ?? []).map((cell) => flag(cell, columns)),
    ...(look.ringed ?? []).map(doubtRing),
    ...(look.crossed ?? []).map((cell) => cross(cell, columns, digits.inset)),
    look.pointed && svg("path", { class: "pointed", d: pathOf(outerSides(look.pointed, board, POINTER_INSET)) }),
    typeof look.selected === "number" &&
      svg("path", {
        class: look.editing ? "cursor inset" : "cursor",
        d: squarePath(look.selected, columns, cursorInset),
      }),
    ...(look.step ? drawStep(board, look.step) : []),
    ...(look.pen ? drawPen(board, look.pen) : []),
    look.editing && handles(board),
  );
}

/**
 * @param {number} cell
 * @param {number} columns
 */
function cornerOf(cell, columns) {
  const [row, column] = placeOf(cell, columns);
  return { x: column * CELL, y: row * CELL };
}

/**
 * @param {number} cell
 * @param {number} columns
 * @param {string} name
 * @param {number} inset
 */
function square(cell, columns, name, inset) {
  const [{ x, y }, gap] = [cornerOf(cell, columns), inset * CELL];
  return svg("rect", { class: name, x: x + gap, y: y + gap, width: CELL - 2 * gap, height: CELL - 2 * gap });
}

/**
 * @param {number} cell
 * @param {number} columns
 * @param {number} inset
 */
function squarePath(cell, columns, inset) {
  const [{ x, y }, gap] = [cornerOf(cell, columns), Math.round(inset * CELL)];
  return `M${x + gap} ${y + gap}h${CELL - 2 * gap}v${CELL - 2 * gap}h${2 * gap - CELL}z`;
}

/**
 * A folded corner, so that a doubt is not told by colour alone.
 * @param {number} cell
 * @param {number} columns
 */
function flag(cell, columns) {
  const { x, y } = cornerOf(cell, columns);
  return svg("path", { class: "flag", d: `M${x + CELL - 2} ${y + 2}h-26l26 26z` });
}

/** @param {Ring} ring */
const doubtRing = ({ row, column, radius }) =>
  svg("circle", { class: "ringed", cx: (column + 0.5) * CELL, cy: (row + 0.5) * CELL, r: radius * CELL });

/**
 * A cross, so that a mistake is not told by colour alone.
 * @param {number} cell
 * @param {number} columns
 * @param {number} inset
 */
function cross(cell, columns, inset) {
  const { x, y } = cornerOf(cell, columns);
  return svg("path", {
    class: "cross",
    d: `M${x + CELL * (1 - inset) - 25} ${y + CELL * inset + 11}l14 14m0-14l-14 14`,
  });
}

/** @param {Board} board */
function handles(board) {
  const dots = innerWalls(board).map((wall) => [wallMiddle(wall, board.columns), wallMiddle(wall, board.columns)]);
  return svg("path", { class: "handles", d: pathOf(dots) });
}

/** @type {(name: string, walls: Wall[], columns: number) => SVGElement} */
const wallsAs = (name, walls, columns) =>
  svg("path", { class: name, d: pathOf(walls.map((wall) => wallEnds(wall, columns))) });

/**
 * What is no part of the puzzle yet, and so of no figure: cages with no clue, and walls that enclose nothing.
 * @param {Board} board
 * @param {Look} look
 */
function unfinishedWalls(board, { editing }) {
  const { kind, columns, cages, regions, targets } = board;
  const bare = areasOf(cages?.labels ?? []).filter((cells) => !cells.some((cell) => targets[cell]));
  const walls = [...(regions?.loose ?? [])];
  if (cages && kind === "kenken") {
    const inBare = new Set(bare.flat());
    walls.push(
      ...cages.loose,
      ...innerWalls(board).filter((wall) => stands(cages, wall) && wall.every((cell) => inBare.has(cell))),
    );
  }
  const heavy = walls.map((wall) => drawPrimitive(["stroke", wallEnds(wall, columns), WALL_WIDTH, "print", "square"]));
  if (!cages || kind === "kenken") return heavy;
  const sides = editing === "cages" ? bare.flatMap((cells) => outerSides(cells, board, CAGE_INSET)) : [];
  return [...heavy, svg("path", { class: "cage", d: pathOf(sides) }), wallsAs("cage loose", cages.loose, columns)];
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Figure["digits"]} digits
 * @param {Look} look
 */
function contents(board, cell, digits, { solution, trusted, wrong, step }) {
  const { x, y } = cornerOf(cell, board.columns);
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
