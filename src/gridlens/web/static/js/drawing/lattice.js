/** Where a board's cells lie in a picture. */

/** @typedef {[number, number]} Point x and y. */
/** @typedef {Point[][]} Lattice The board's intersections, row by row. */

/**
 * The picture's point for a place on the board, measured in cells. Past the edge it carries straight on.
 * @param {Lattice} lattice
 * @param {number} row
 * @param {number} column
 * @returns {Point}
 */
export function pointAt(lattice, row, column) {
  const top = Math.max(0, Math.min(lattice.length - 2, Math.floor(row)));
  const left = Math.max(0, Math.min(lattice[0].length - 2, Math.floor(column)));
  const along = (/** @type {Point[]} */ line) => between(line[left], line[left + 1], column - left);
  return between(along(lattice[top]), along(lattice[top + 1]), row - top);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
export const between = (from, to, share) => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];

/**
 * The transform that lays a unit square, centred on the origin, over the cell-sized patch around a place.
 * @param {Lattice} lattice
 * @param {number} row
 * @param {number} column
 */
export function frameAt(lattice, row, column) {
  const [left, right] = [column - 0.5, column + 0.5].map((at) => pointAt(lattice, row, at));
  const [top, bottom] = [row - 0.5, row + 0.5].map((at) => pointAt(lattice, at, column));
  const axes = [right[0] - left[0], right[1] - left[1], bottom[0] - top[0], bottom[1] - top[1]];
  return new DOMMatrix([...axes, ...pointAt(lattice, row, column)]);
}

/**
 * @param {Lattice} lattice
 * @param {number} margin In cells, all round.
 * @returns {Point[]} Clockwise from the board's top left.
 */
export function cornersOf(lattice, margin = 0) {
  return rectangleIn(lattice, [-margin, -margin], [lattice.length - 1 + margin, lattice[0].length - 1 + margin]);
}

/**
 * @param {Lattice} lattice
 * @param {number} cell
 */
export function cellOutline(lattice, cell) {
  const columns = lattice[0].length - 1;
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  return polygon(rectangleIn(lattice, [row, column], [row + 1, column + 1]));
}

/** @type {(lattice: Lattice, from: number[], to: number[]) => Point[]} */
const rectangleIn = (lattice, [top, left], [bottom, right]) => [
  pointAt(lattice, top, left),
  pointAt(lattice, top, right),
  pointAt(lattice, bottom, right),
  pointAt(lattice, bottom, left),
];

/** @param {Point[]} points */
export const polygon = (points) => new Path2D(`M${points.join("L")}Z`);

/** @param {Point[]} points */
export function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * @param {Lattice} lattice
 * @param {(point: Point) => Point} move
 */
export const moved = (lattice, move) => lattice.map((line) => line.map(move));

/**
 * How many quarter turns clockwise the board lies in the picture.
 * @param {Lattice} lattice
 */
export function quarterTurns(lattice) {
  const [from, to] = cornersOf(lattice);
  return (Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / (Math.PI / 2)) + 4) % 4;
}
