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
function pointAt(lattice, row, column) {
  const [top, left] = [row, column].map((at) => Math.max(0, Math.min(lattice.length - 2, Math.floor(at))));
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
 * @returns {Point[]} Clockwise from the board's top left.
 */
export function cornersOf(lattice) {
  const last = lattice.length - 1;
  return [lattice[0][0], lattice[0][last], lattice[last][last], lattice[last][0]];
}

/**
 * @param {Lattice} lattice
 * @param {number} cell
 */
export function cellOutline(lattice, cell) {
  const [row, column] = [Math.floor(cell / (lattice.length - 1)), cell % (lattice.length - 1)];
  return polygon(cornersOf(lattice.slice(row, row + 2).map((line) => line.slice(column, column + 2))));
}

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
