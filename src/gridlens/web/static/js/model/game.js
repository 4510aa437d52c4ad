/** A board with its history and its origin: what is saved, and listed under Recent. */

/** @import { Board } from "./board.js" */

/** @typedef {{ source: string, record: number, puzzle: number }} Origin Where in a saved source a board was read. */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {number} changed Milliseconds since 1970.
 * @property {Origin | null} origin
 * @property {Board} board
 * @property {Board[]} past
 * @property {Board[]} future
 */

const UNDO_DEPTH = 500;

/** An id that starts with the time it was made. */
export const newId = () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/** @param {string} id */
export const timeOfId = (id) => Number.parseInt(id, 36);

/** @param {Origin} origin */
export const idOfOrigin = ({ source, record, puzzle }) => `${source}-${record}-${puzzle}`;

/**
 * @param {string} name
 * @param {Board} board
 * @param {Origin | null} origin
 * @returns {Game}
 */
export function newGame(name, board, origin = null) {
  return { id: origin ? idOfOrigin(origin) : newId(), name, changed: Date.now(), origin, board, past: [], future: [] };
}

/** @param {Game} game */
export const isUntouched = (game) => !game.past.length && !game.future.length;

/**
 * @param {Game} game
 * @param {Board} board
 * @returns {Game}
 */
export function advance(game, board) {
  return { ...game, changed: Date.now(), board, past: [...game.past, game.board].slice(-UNDO_DEPTH), future: [] };
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function undo(game) {
  const board = game.past.at(-1);
  return board ? { ...game, board, past: game.past.slice(0, -1), future: [...game.future, game.board] } : game;
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function redo(game) {
  const board = game.future.at(-1);
  return board ? { ...game, board, past: [...game.past, game.board], future: game.future.slice(0, -1) } : game;
}
