/** The games and sources that this browser keeps. */

import { Malformed } from "../formats/checks.js";
import { readGame, readSource, VERSION } from "../formats/saved.js";
import { Failure } from "../model/failure.js";
import { isUntouched, timeOfId } from "../model/game.js";
import * as database from "./database.js";

/** @import { Game } from "../model/game.js" */
/** @import { Source } from "../formats/saved.js" */

const DAY = 24 * 60 * 60 * 1000;
const otherTabs = new BroadcastChannel("gridlens-games");

/** @param {Game} game */
export async function saveGame(game) {
  await database.put("games", { version: VERSION, ...game });
  otherTabs.postMessage(game.id);
}

/** @param {Source} source */
export const saveSource = (source) => database.put("sources", { version: VERSION, ...source });

/** @param {string} id */
export const loadGame = (id) => load("games", id, readGame);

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
  const loads = await Promise.allSettled((await database.ids("games").catch(() => [])).map(loadGame));
  const games = loads.flatMap((loaded) => (loaded.status === "fulfilled" ? [loaded.value] : []));
  return games.sort((a, b) => b.changed - a.changed);
}

/**
 * Save a new game, in place of any copy of it that was opened and never touched.
 * @param {Game} game
 */
export async function addGame(game) {
  const board = JSON.stringify(game.board);
  const copies = (await listGames()).filter(
    (other) => isUntouched(other) && other.name === game.name && JSON.stringify(other.board) === board,
  );
  await Promise.all(copies.map((copy) => database.remove("games", copy.id)));
  await saveGame(game);
}

/**
 * Remove a game, and its picture unless another game shows it.
 * @param {Game} game
 * @returns {Promise<() => Promise<void>>} A way to put both back.
 */
export async function removeGame(game) {
  await database.remove("games", game.id);
  const id = game.origin?.source;
  const source = id && !(await isInUse(id)) ? await loadSource(id).catch(() => null) : null;
  if (source) await database.remove("sources", source.id);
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
 * A game's id starts with its source's, which also protects the sources of games that this version can't read.
 * @param {string} source
 */
const isInUse = async (source) => (await database.ids("games")).some((id) => id.startsWith(`${source}-`));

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
