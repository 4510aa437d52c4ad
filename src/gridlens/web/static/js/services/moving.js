/** Take games out of this browser as a file, and in again. Importing only ever adds. */

import { familyOf, firstLine, lineOf, readGamesFile, toText } from "../formats/games-file.js";
import { readGame } from "../formats/saved.js";
import { Failure } from "../model/failure.js";
import { newId } from "../model/game.js";
import * as database from "./database.js";
import { listGames } from "./library.js";
import { withoutMetadata } from "./metadata.js";

/** @import { Family, Stored } from "../formats/games-file.js" */
/** @import { Game } from "../model/game.js" */

/**
 * Every game as it is stored, even one that this version can't read.
 * @param {AbortSignal} signal
 * @returns With how many original files are `leftOut`, since their metadata could not be removed.
 */
export async function exportGames(signal) {
  const ids = { games: await database.ids("games"), sources: await database.ids("sources") };
  /** @type {(store: database.Store, family: string) => Promise<any[]>} */
  const members = async (store, family) =>
    (await Promise.all(ids[store].filter((id) => familyOf(id) === family).map((id) => database.get(store, id)))).filter(
      Boolean,
    );
  const lines = [];
  let [count, leftOut] = [0, 0];
  for (const family of new Set(ids.games.map(familyOf))) {
    signal.throwIfAborted();
    const games = await members("games", family);
    const sources = await Promise.all((await members("sources", family)).map(withoutMetadata));
    lines.push(lineOf({ games, sources }));
    count += games.length;
    leftOut += Number(sources.some(({ input }) => input?.byteLength === 0));
  }
  return { count, leftOut, file: new Blob([firstLine(count), ...lines], { type: "application/jsonl" }) };
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns How many games were added, were here already, and could not be read. `bare` ones have lost their picture.
 */
export async function importGames(file, signal) {
  const { promised, families } = await readGamesFile(file);
  const here = new Set((await listGames()).map(contentOf));
  let [added, known, bare] = [0, 0, 0];
  for await (const { games, sources } of families) {
    signal.throwIfAborted();
    const fresh = games.filter((game) => !here.has(contentOf(readGame(game))));
    if (fresh.length) await add({ games: fresh, sources });
    const origins = fresh.flatMap((game) => readGame(game).origin ?? []);
    bare += origins.filter((origin) => !sources.some(({ id }) => id === origin.source)).length;
    added += fresh.length;
    known += games.length - fresh.length;
  }
  return { added, known, bare, damaged: Math.max(0, promised - added - known) };
}

/** @param {Game} game */
const contentOf = ({ name, changed, board, past, future }) => JSON.stringify([name, changed, board, past, future]);

/** @param {Family} family */
async function add(family) {
  const { games, sources } = (await clashes(family)) ? renamed(family) : family;
  for (const source of sources) await save("sources", source);
  for (const game of games) await save("games", game);
}

/**
 * Whether one of its ids stands for something else here, such as the same game played further.
 * @param {Family} family
 */
async function clashes({ games, sources }) {
  for (const { id } of games) if (await database.get("games", id)) return true;
  for (const source of sources) {
    const here = await database.get("sources", source.id);
    if (here && toText(here) !== toText(source)) return true;
  }
  return false;
}

/**
 * @param {Family} family
 * @returns {Family}
 */
function renamed(family) {
  const [before, after] = [familyOf(family.games[0].id), newId()];
  /** @param {string} id */
  const moved = (id) => (familyOf(id) === before ? after + id.slice(before.length) : id);
  /** @type {(record: any) => any} */
  const rename = (record) => {
    const copy = { ...record, id: moved(record.id) };
    for (const name of ["origin", "earlier", "home"]) {
      if (copy[name]) copy[name] = { ...copy[name], source: moved(copy[name].source) };
    }
    return copy.crop ? { ...copy, crop: { ...copy.crop, whole: rename(copy.crop.whole) } } : copy;
  };
  return { games: family.games.map(rename), sources: family.sources.map(rename) };
}

/**
 * @param {database.Store} store
 * @param {Stored} record
 */
async function save(store, record) {
  if (await database.putDurably(store, record)) return;
  throw new Failure("This browser's storage is full or switched off. Make room, then import the file again.");
}
