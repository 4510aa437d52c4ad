/** From a file, an address or text to the screen that shows what was in it. */

import { isGamesFile } from "../formats/games-file.js";
import { linkIn } from "../formats/link.js";
import { readRecord } from "../formats/records.js";
import { Failure } from "../model/failure.js";
import { idOfOrigin, newGame, newId } from "../model/game.js";
import { readInput } from "../services/jobs.js";
import { addGame, findGame, gameInProgress, saveSource } from "../services/library.js";
import { keepRereading } from "../services/rereading.js";
import { bytesOf, isPdf } from "../services/uploads.js";
import { rememberVerdict } from "../services/verdicts.js";
import { button } from "./controls.js";
import { importFromFile } from "./moving.js";
import { pickFile } from "./picker.js";
import { withProgress } from "./progress.js";
import { go, routes } from "./routes.js";
import { askForNewBoard } from "./rules-dialog.js";
import { toast } from "./toast.js";

/** @import { Source } from "../formats/saved.js" */
/** @import { Board } from "../model/board.js" */
/** @import { Game } from "../model/game.js" */

/** @typedef {{ title: string, url: string }} Example */
/** @typedef {{ replace?: boolean, withHint?: boolean }} Arrival */
/** @typedef {Omit<Source, "id" | "records">} Unread */

/** @param {{ camera?: boolean }} options */
export const chooseFile = ({ camera = false } = {}) => pickFile(camera, (file) => openFile(file, file.name));

export const typeIn = () => askForNewBoard((board) => openBoard("Typed in", board));

/**
 * @param {Blob} file
 * @param {string} name
 * @param {boolean} withHint Whether its puzzle opens with a hint on show.
 */
export const openFile = (file, name, withHint = false) =>
  reading(name, async (signal) => {
    if (await isGamesFile(file)) return importFromFile(file);
    await read({ name, input: await bytesOf(file), overrides: {} }, signal, withHint);
  });

/** @param {File | string | null} shared By another app. A screenshot of a game is shared to get on with it. */
export function openShared(shared) {
  if (typeof shared === "string") openText(shared);
  else if (shared) openFile(shared, shared.name, true);
  else toast("Nothing came through. Share it again, or save it and choose the file.");
}

/** @param {Example} example */
export const openExample = (example) =>
  reading(example.title, async (signal) => {
    const input = await fetch(example.url, { signal })
      .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject()))
      .catch(() => Promise.reject(new Failure("The example can't be loaded. Check that you are online.", true)));
    await read({ name: "Example", input, overrides: {} }, signal);
  });

/** @param {string} text A share link, a puzzle site's link, the address of a file, or puzzles as text. */
export function openText(text) {
  const address = /^https?:\/\/\S+$/i.exec(text.trim())?.[0];
  const fragment = linkIn(text);
  if (fragment) go(fragment);
  else if (address) reading(address, (signal) => read({ name: address, input: address, overrides: {} }, signal));
  else openFile(new Blob([text]), "Pasted text");
}

/** @param {Unread} source */
export const readAgain = (source) => reading(source.name, (signal) => read(source, signal));

/**
 * @param {string} name
 * @param {Board} board
 * @param {boolean} replace Whether Back should skip the address that is being left.
 */
export const openBoard = (name, board, replace = false) => resumeOrBegin(newGame(name, board), { replace });

/**
 * Open one of several puzzles, or with none in that record, the screen for marking its corners.
 * @param {Source} source
 * @param {number} record
 * @param {number} puzzle
 */
export const openChoice = (source, record, puzzle) =>
  reading(source.name, async (signal) => {
    const game = await findGame(idOfOrigin({ source: source.id, record, puzzle }));
    if (!game) await open(source, record, puzzle, signal);
    else if (!signal.aborted) go(routes.game(game.id));
  });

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
 * @param {Unread} unread
 * @param {AbortSignal} signal
 */
async function read(unread, signal, withHint = false) {
  const { input, overrides } = unread;
  // A book's previews would be huge, so a page's is fetched when it is chosen.
  const pdf = typeof input === "string" ? /\.pdf(\?|$)/i.test(input) : await isPdf(new Blob([input]));
  const records = await readInput(
    input,
    overrides,
    pdf && !overrides.page ? [] : ["lattice", "preview", "ambiguous"],
    signal,
  );
  const results = records.map(readRecord);
  if (!results.some(({ readings, preview, page }) => readings.length || preview || page)) {
    throw new Failure(results[0].error ?? "No puzzle was found. Try another file.");
  }
  const source = { ...unread, id: newId(), records };
  await saveSource(source);
  if (results.length === 1 && results[0].readings.length <= 1) await open(source, 0, 0, signal, withHint);
  else if (!signal.aborted) go(routes.choose(source.id));
}

/**
 * @param {Source} source
 * @param {number} record
 * @param {number} puzzle
 * @param {AbortSignal} signal
 */
async function open(source, record, puzzle, signal, withHint = false) {
  const { readings, preview, page, line, error, notes } = await withPreview(source, record, signal);
  if (signal.aborted) return;
  if (!readings[puzzle]) {
    if (!preview) throw new Failure(error ?? "No puzzle was found. Try another file.");
    return go(routes.frame(source.id, record));
  }
  const { verdict } = readings[puzzle];
  // A picture's notes are about the picture.
  const board = { ...readings[puzzle].board, ruleText: preview ? "" : notes.join(" ") };
  const place = page ? `, page ${page}` : line && source.records.length > 1 ? `, line ${line}` : "";
  const game = newGame(source.name + place, board, { source: source.id, record, puzzle });
  rememberVerdict(board, verdict);
  if (source.earlier) go(routes.game(await keepRereading(source.earlier, source, game)));
  else await resumeOrBegin(game, { withHint });
}

/**
 * @param {Game} game
 * @param {Arrival} arrival
 */
async function begin(game, { replace, withHint } = {}) {
  await addGame(game);
  go(routes.game(game.id, withHint), replace);
}

/**
 * @param {Game} game
 * @param {Arrival} arrival
 */
async function resumeOrBegin(game, arrival) {
  const played = await gameInProgress(game.board);
  if (!played) return begin(game, arrival);
  // Leaving a screen takes its toast away, so this one comes after.
  const offer = () => toast("You had begun this puzzle.", { label: "Start afresh", act: () => begin(game) });
  addEventListener("hashchange", offer, { once: true });
  go(routes.game(played.id, arrival.withHint), arrival.replace);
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
