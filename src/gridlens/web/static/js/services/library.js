/** The games and sources that this browser keeps. */

import { Malformed } from "../formats/checks.js";
import { puzzleKey } from "../formats/puzzle-json.js";
import { readGame, readGameFigure, readSource, VERSION } from "../formats/saved.js";
import { hasClues, hasPlay } from "../model/board.js";
import { Failure } from "../model/failure.js";
import { figureOf, rememberFigure } from "../model/figure.js";
import { isUntouched, timeOfId } from "../model/game.js";
import * as database from "./database.js";

/** @import { Board } from "../model/board.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Source } from "../formats/saved.js" */

const DAY = 24 * 60 * 60 * 1000;
const otherTabs = new BroadcastChannel("gridlens-games");

/** @param {Game} game */
export async function saveGame(game) {
  await database.put("games", { version: VERSION, ...game, ...figureField(game) });
  otherTabs.postMessage(game.id);
}

/**
 * The figure is kept with the game, so that its rules are drawn while the service can't be reached. If the board as it
 * stands has none, Undo leads back to the one that had.
 * @param {Game} game
 */
function figureField({ board, past }) {
  const drawn = [...past, board].findLast(figureOf);
  return drawn && { figure: figureOf(drawn) };
}

/** @param {Game} game One whose figure came after it was saved. */
export const saveFigure = (game) => database.amend("games", game.id, figureField(game) ?? {}).catch(() => {});

/** @param {Source} source */
export const saveSource = (source) => database.put("sources", { version: VERSION, ...source });

/** @param {string} id */
export const removeSource = (id) => database.remove("sources", id).catch(() => {});

/** @param {string} id */
export const loadGame = (id) =>
  load("games", id, (value) => {
    const figure = readGameFigure(value);
    if (figure) rememberFigure(figure);
    return readGame(value);
  });

/**
 * Null if there is none to open. Storage that doesn't answer is a failure, lest a new game be saved over the old.
 * @param {string} id
 */
export const findGame = (id) =>
  loadGame(id).catch((error) => (error instanceof Failure && !error.passing ? null : Promise.reject(error)));

/** @param {string} id */
export const loadSource = (id) => load("sources", id, readSource);

/**
 * Follow a game as another tab plays it, so that neither overwrites the other's work.
 * @param {string} id
 * @param {(game: Game) => void} changed
 * @param {AbortSignal} signal
 */
export function watchGame(id, changed, signal) {
  const listener = (/** @type {MessageEvent} */ event) => event.data === id && loadGame(id).then(changed, () => {});
  otherTabs.addEventListener("message", listener, { signal });
}

/** The newest first. A game that can't be read is left out, and left alone. */
export async function listGames() {
  const loads = await Promise.allSettled((await database.ids("games")).map(loadGame));
  const games = loads.flatMap((loaded) => (loaded.status === "fulfilled" ? [loaded.value] : []));
  return games.sort((a, b) => b.changed - a.changed);
}

/**
 * Save a new game, in place of any copy of it that was opened and never touched.
 * @param {Game} game
 */
export async function addGame(game) {
  const board = JSON.stringify(game.board);
  const copies = (await listGames().catch(() => [])).filter(
    (other) => isUntouched(other) && other.id !== game.id && JSON.stringify(other.board) === board,
  );
  await saveGame(game);
  // A link or text is no reason to give up a copy that has a picture.
  const spare = copies.filter((copy) => copy.name === game.name || game.origin || !copy.origin);
  await Promise.allSettled(spare.map((copy) => database.remove("games", copy.id)));
}

/**
 * The latest game played on a board's puzzle, unless the board brings digits or notes that this game never had.
 * @param {Board} board
 */
export async function gameInProgress(board) {
  if (!hasClues(board)) return undefined;
  const key = puzzleKey(board);
  const playOf = (/** @type {Board} */ { entries, marks }) => String([entries, marks]);
  return (await listGames().catch(() => [])).find((game) => {
    const boards = [...game.past, game.board];
    if (isUntouched(game) || ![boards[0], game.board].some((each) => puzzleKey(each) === key)) return false;
    return !hasPlay(board) || boards.some((each) => playOf(each) === playOf(board));
  });
}

/**
 * Remove a game, and its picture unless another game shows it.
 * @param {Game} listed
 * @returns {Promise<() => Promise<void>>} A way to put both back, whatever else is removed meanwhile.
 */
export async function removeGame(listed) {
  // Another tab may have played on since it was listed.
  const game = await loadGame(listed.id).catch(() => listed);
  const source = game.origin && (await loadSource(game.origin.source).catch(() => null));
  await database.remove("games", game.id);
  if (source && !(await isInUse(source.id).catch(() => true))) await removeSource(source.id);
  return async () => {
    if (source) await saveSource(source);
    await saveGame(game);
  };
}

/** Drop the pictures that no game came of, once they are a day old. */
export async function sweepSources() {
  for (const id of await database.ids("sources")) {
    if (Date.now() - timeOfId(id) > DAY && !(await isInUse(id))) await database.remove("sources", id);
  }
}

/**
 * A game's id is or starts with its source's, which also protects the sources of games that this version can't read.
 * @param {string} source
 */
const isInUse = async (source) => (await database.ids("games")).some((id) => `${id}-`.startsWith(`${source}-`));

/**
 * @template T
 * @param {database.Store} store
 * @param {string} id
 * @param {(value: unknown) => T} read
 */
async function load(store, id, read) {
  const value = await database.get(store, id);
  if (!value) {
    throw new Failure("This puzzle isn't saved in this browser. To move one between devices, use its Share button.");
  }
  try {
    return read(value);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    throw new Failure(`The saved puzzle is damaged (${error.message}). Open its picture or link again.`);
  }
}
