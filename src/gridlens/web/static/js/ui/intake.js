/** From a file, an address or text to the screen that shows what was in it. */

import { linkIn } from "../formats/link.js";
import { readRecord } from "../formats/records.js";
import { Failure } from "../model/failure.js";
import { idOfOrigin, newGame, newId } from "../model/game.js";
import { addGame, loadGame, saveSource } from "../services/library.js";
import { fetchExample, readInput } from "../services/server.js";
import { isPdf, shrunk } from "../services/uploads.js";
import { rememberVerdict } from "../services/verdicts.js";
import { button } from "./controls.js";
import { pickFile } from "./picker.js";
import { withProgress } from "./progress.js";
import { go, routes } from "./routes.js";
import { askForNewBoard } from "./rules-dialog.js";

/** @import { Source } from "../formats/saved.js" */
/** @import { Board } from "../model/board.js" */
/** @import { Example, Overrides } from "../services/server.js" */

/** @param {{ camera?: boolean }} options */
export const chooseFile = ({ camera = false } = {}) => pickFile(camera, (file) => openFile(file, file.name));

export const typeIn = () => askForNewBoard((board) => openBoard("Typed in", board));

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Overrides} overrides
 */
export const openFile = (file, name, overrides = {}) =>
  reading(name, async (signal) => read(name, await (await shrunk(file)).arrayBuffer(), overrides, signal));

/** @param {Example} example */
export const openExample = (example) =>
  reading(example.title, async (signal) => {
    await read("Example", await (await fetchExample(example, signal)).arrayBuffer(), {}, signal);
  });

/** @param {string} text A share link, a puzzle site's link, the address of a file, or puzzles as text. */
export function openText(text) {
  const address = /^https?:\/\/\S+$/i.exec(text.trim())?.[0];
  const fragment = linkIn(text);
  if (fragment) go(fragment);
  else if (address) reading(address, (signal) => read(address, address, {}, signal));
  else openFile(new Blob([text]), "Pasted text");
}

/**
 * @param {Source} source
 * @param {Overrides} overrides
 */
export const readAgain = ({ name, input }, overrides) =>
  reading(name, (signal) => read(name, input, overrides, signal));

/**
 * @param {string} name
 * @param {Board} board
 * @param {boolean} replace Whether Back should skip the address that is being left.
 */
export async function openBoard(name, board, replace = false) {
  const game = newGame(name, board);
  await addGame(game);
  go(routes.game(game.id), replace);
}

/**
 * Open one of several puzzles, or with none in that record, the screen for marking its corners.
 * @param {Source} source
 * @param {number} record
 * @param {number} puzzle
 */
export const openChoice = (source, record, puzzle) =>
  reading(source.name, (signal) => open(source, record, puzzle, signal));

/**
 * @param {string} name
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
const reading = (name, work) =>
  withProgress(name, work, (close) => [
    button("Choose a file", () => close(chooseFile), { icon: "picture" }),
    button("Type it in", () => close(typeIn), { icon: "grid" }),
  ]);

/**
 * @param {string} name
 * @param {ArrayBuffer | string} input
 * @param {Overrides} overrides
 * @param {AbortSignal} signal
 */
async function read(name, input, overrides, signal) {
  // A book's previews would be huge, so a page's is fetched when it is chosen.
  const pdf = typeof input === "string" ? /\.pdf(\?|$)/i.test(input) : await isPdf(new Blob([input]));
  const records = await readInput(input, overrides, pdf && !overrides.page ? [] : ["lattice", "preview"], signal);
  const results = records.map(readRecord);
  if (!results.some(({ readings, preview, page }) => readings.length || preview || page)) {
    throw new Failure(results[0].error ?? "No puzzle was found. Try another file.");
  }
  const source = { id: newId(), name, input, overrides, records };
  await saveSource(source);
  if (results.length === 1 && results[0].readings.length <= 1) await open(source, 0, 0, signal);
  else if (!signal.aborted) go(routes.choose(source.id));
}

/**
 * @param {Source} source
 * @param {number} record
 * @param {number} puzzle
 * @param {AbortSignal} signal
 */
async function open(source, record, puzzle, signal) {
  const origin = { source: source.id, record, puzzle };
  if (await loadGame(idOfOrigin(origin)).catch(() => null)) return go(routes.game(idOfOrigin(origin)));
  const { readings, preview, page, line, error } = await withPreview(source, record, signal);
  if (signal.aborted) return;
  if (!readings[puzzle]) {
    if (!preview) throw new Failure(error ?? "No puzzle was found. Try another file.");
    return go(routes.frame(source.id, record));
  }
  const { board, verdict } = readings[puzzle];
  const place = page ? `, page ${page}` : line && source.records.length > 1 ? `, line ${line}` : "";
  const game = newGame(source.name + place, board, origin);
  rememberVerdict(board, verdict);
  await addGame(game);
  go(routes.game(game.id));
}

/**
 * @param {Source} source
 * @param {number} record
 * @param {AbortSignal} signal
 */
async function withPreview(source, record, signal) {
  const result = readRecord(source.records[record]);
  if (result.preview || !result.page) return result;
  const overrides = { ...source.overrides, page: result.page };
  const [fuller] = await readInput(source.input, overrides, ["lattice", "preview"], signal);
  await saveSource({ ...source, records: source.records.with(record, fuller) });
  return readRecord(fuller);
}
