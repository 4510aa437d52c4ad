/** What stands in for a board's figure while its walls make no puzzle, or the service hasn't drawn it. */

import { placeOf, range, ruleNames, targetText } from "../model/board.js";
import { figureOf } from "../model/figure.js";
import { blockLabels, diagonalsOf } from "../model/houses.js";
import { areaAt, areasOf, innerWalls, stands } from "../model/partition.js";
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

/**
 * Only what the page itself can edit: boxes, walls, diagonals and the clues of cages.
 * @param {Board} board
 */
function sketchOf(board) {
  const { kind, size, cages, regions } = board;
  const heavy = (kind === "kenken" ? cages : regions) ?? { labels: blockLabels(board) ?? [], loose: [] };
  const walls = innerWalls(size);
  /** @type {(cell: number) => Primitive} */
  const shade = (cell) => ["patch", cornerOf(cell, size), [1, 1], "shade"];
  const primitives = [
    ...[...new Set(diagonalsOf(board).flat())].map(shade),
    ...range(size).flatMap((at) => (at ? [line([0, at], [size, at]), line([at, 0], [at, size])] : [])),
    ...walls.filter((wall) => stands(heavy, wall)).map((wall) => stroke(wallEnds(wall, size), WALL_WIDTH)),
    stroke(
      [0, 1, 3, 2, 0].map((corner) => [(corner % 2) * size, (corner >> 1) * size]),
      FRAME,
    ),
    ...cagesOf(board),
  ];
  const digits = board.targets.some(Boolean)
    ? { depth: 0.56, size: 0.52 }
    : { depth: 0.5, size: size > 9 ? 0.54 : 0.64 };
  return { primitives, digits, words: board.rules.length ? [`Not shown yet: ${ruleNames(board).join(", ")}.`] : [] };
}

/** @type {(points: Point[], width: number, style?: string) => Primitive} */
const stroke = (points, width, style = "square") => ["stroke", points, width, "print", style];

/** @type {(from: Point, to: Point) => Primitive} */
const line = (from, to) => ["stroke", [from, to], THIN, "grid", "square"];

/** @type {(cell: number, size: number) => Point} */
function cornerOf(cell, size) {
  const [row, column] = placeOf(cell, size);
  return [column, row];
}

/**
 * Each clue, and for a Killer the dashes, with a gap for the clue.
 * @param {Board} board
 * @returns {Primitive[]}
 */
function cagesOf({ kind, size, cages, targets }) {
  if (!cages) return [];
  const dashed = kind === "killer";
  const clues = targets.flatMap((target, cell) => {
    if (!target) return [];
    const text = targetText(kind, target, areaAt(cages, cell).length);
    return [{ text, at: cornerOf(cell, size), height: Math.min(0.25, 0.82 / (DIGIT_WIDTH * text.length)) }];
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
  const sides = outlined.flatMap((cells) => outerSides(cells, size, CAGE_INSET));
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
