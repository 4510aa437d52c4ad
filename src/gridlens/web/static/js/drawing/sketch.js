/** What stands in for a board's figure while its walls make no puzzle, or the service hasn't drawn it. */

import { cellCount, isHole, placeOf, range, ruleNames, targetText } from "../model/board.js";
import { figureOf } from "../model/figure.js";
import { blockLabels, diagonalsOf } from "../model/houses.js";
import { areaAt, areasOf, innerWalls, stands } from "../model/partition.js";
import { runsOf } from "../model/runs.js";
import { outerSides, wallEnds } from "./edges.js";

/** @import { Board } from "../model/board.js" */
/** @import { Figure, Primitive } from "../model/figure.js" */
/** @import { Point } from "./lattice.js" */

// As in the service's figures, so that nothing jumps when one arrives.
export const WALL_WIDTH = 0.06;
export const CAGE_INSET = 0.1;
const [THIN, FRAME, DIGIT_WIDTH] = [0.016, 0.075, 0.56];

/**
 * @param {Board} board
 * @returns {Omit<Figure, "distinct">}
 */
export const figureOrSketch = (board) => figureOf(board) ?? sketchOf(board);

/** @param {Board} board */
export const isSketchedInFull = ({ kind, rules, diagonal }) =>
  !rules.length && kind !== "futoshiki" && !(kind === "samurai" && diagonal);

/**
 * Only what the page itself knows: boxes, walls, diagonals, blocks, and the clues of cages and runs.
 * @param {Board} board
 */
function sketchOf(board) {
  const { kind, columns, cages, regions } = board;
  const heavy = (kind === "kenken" ? cages : regions) ?? { labels: blockLabels(board) ?? [], loose: [] };
  const cells = range(cellCount(board));
  const isGap = (/** @type {number} */ cell) => !board.blocks && isHole(board, cell);
  const walls = innerWalls(board).filter((wall) => !wall.every(isGap));
  /** @type {(cell: number, ink: string) => Primitive} */
  const patch = (cell, ink) => ["patch", cornerOf(cell, columns), [1, 1], ink];
  const primitives = [
    ...[...new Set(diagonalsOf(board).flat())].map((cell) => patch(cell, "shade")),
    ...cells.flatMap((cell) => (board.blocks?.[cell] ? [patch(cell, "block")] : [])),
    ...walls.map((wall) => stroke(wallEnds(wall, columns), THIN, "square", "grid")),
    ...walls.filter((wall) => stands(heavy, wall)).map((wall) => stroke(wallEnds(wall, columns), WALL_WIDTH)),
    ...outerSides(
      cells.filter((cell) => !isGap(cell)),
      board,
      0,
    ).map((side) => stroke(side, FRAME)),
    ...cagesOf(board),
    ...sumsOf(board),
  ];
  const digits = board.targets.some(Boolean)
    ? { depth: 0.56, size: 0.52, inset: 0 }
    : { depth: 0.5, size: board.alphabet.length > 9 ? 0.54 : 0.64, inset: 0 };
  const clued = runsOf(board).filter(({ sum }) => sum);
  const top = clued.some(({ way, cells: [first] }) => way === "down" && first < columns);
  const left = clued.some(({ way, cells: [first] }) => way === "right" && first % columns === 0);
  const words = board.rules.length ? [`Not shown yet: ${ruleNames(board).join(", ")}.`] : [];
  return {
    primitives,
    digits,
    words,
    margins: [Number(top), 0, 0, Number(left)],
    sentences: [],
    spoken: [],
    footed: [],
  };
}

/** @type {(points: Point[], width: number, style?: string, ink?: string) => Primitive} */
const stroke = (points, width, style = "square", ink = "print") => ["stroke", points, width, ink, style];

/** @type {(cell: number, columns: number) => Point} */
function cornerOf(cell, columns) {
  const [row, column] = placeOf(cell, columns);
  return [column, row];
}

/**
 * Each in its half of the block before its run.
 * @param {Board} board
 * @returns {Primitive[]}
 */
function sumsOf(board) {
  const clues = runsOf(board).flatMap(({ way, cells, sum }) => {
    const [x, y] = cornerOf(cells[0], board.columns);
    return sum ? [way === "right" ? { sum, x: x - 1, y, at: [0.7, 0.42] } : { sum, x, y: y - 1, at: [0.3, 0.86] }] : [];
  });
  return [
    ...clues.map(({ x, y }) => /** @type {Primitive} */ (["patch", [x, y], [1, 1], "block"])),
    ...clues.flatMap(({ sum, x, y, at }) => [
      stroke(
        [
          [x, y],
          [x + 1, y + 1],
        ],
        THIN,
        "round",
        "on-block",
      ),
      /** @type {Primitive} */ (["label", String(sum), [x + at[0], y + at[1]], 0.34, "on-block", true, true]),
    ]),
  ];
}

/**
 * Each clue, and for a Killer the dashes, with a gap for the clue.
 * @param {Board} board
 * @returns {Primitive[]}
 */
function cagesOf(board) {
  const { kind, columns, cages, targets } = board;
  if (!cages) return [];
  const dashed = kind === "killer";
  const clues = targets.flatMap((target, cell) => {
    if (!target) return [];
    const text = targetText(kind, target, areaAt(cages, cell).length);
    return [{ text, at: cornerOf(cell, columns), height: Math.min(0.25, 0.82 / (DIGIT_WIDTH * text.length)) }];
  });
  /** @type {(end: Point, other: Point) => Point} */
  const clearOfClue = ([x, y], other) => {
    const clue = clues.find(({ at }) => Math.hypot(at[0] + CAGE_INSET - x, at[1] + CAGE_INSET - y) < THIN);
    if (!clue) return [x, y];
    return other[0] - x > other[1] - y
      ? [x + DIGIT_WIDTH * clue.height * clue.text.length, y]
      : [x, y + 0.8 * clue.height];
  };
  const outlined = areasOf(cages.labels).filter((cells) => dashed && cells.some((cell) => targets[cell]));
  const sides = outlined.flatMap((cells) => outerSides(cells, board, CAGE_INSET));
  const [left, top] = dashed ? [0.07, 0.075] : [0.09, 0.1];
  /** @type {Primitive[]} */
  const labels = clues.map(({ text, at: [x, y], height }) => [
    "label",
    text,
    [x + left, y + top + 0.72 * height],
    height,
    "print",
    !dashed,
    false,
  ]);
  return [
    ...sides.map(([from, to]) => stroke([clearOfClue(from, to), clearOfClue(to, from)], THIN, "dashed")),
    ...labels,
  ];
}
