/** Keep a new reading of a picture, with the user's work on the reading before. */

import { fields, list } from "../formats/checks.js";
import { readRecord } from "../formats/records.js";
import { carriedOver, isSamePuzzle } from "../model/carry.js";
import { advance, idOfOrigin, isUntouched } from "../model/game.js";
import { addGame, findGame, loadSource, removeSource, saveGame, saveSource } from "./library.js";

/** @import { Source } from "../formats/saved.js" */
/** @import { Game, Origin } from "../model/game.js" */

/** @param {Source} source */
const holdsOnePuzzle = ({ records }) => records.length === 1 && readRecord(records[0]).readings.length === 1;

/** @type {(one: unknown, other: unknown) => boolean} */
const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Origin} earlier
 * @param {Source} source The new reading.
 * @param {Game} game A new game of it.
 * @returns {Promise<string>} The id of the game to go on with.
 */
export async function keepRereading(earlier, source, game) {
  const before = await loadSource(earlier.source).catch(() => null);
  const played = before && (await findGame(idOfOrigin(before.home ?? earlier)));
  const first = played && readRecord(before.records[earlier.record]).readings[earlier.puzzle].board;
  if (!first || !game.origin || !isSamePuzzle(first, played.board, game.board)) {
    await addGame(game);
    return game.id;
  }
  // The game goes on under its old address, so Recent gets no twin and Undo reaches back past this reading.
  // A file with other puzzles stays as it was, and the new reading is kept beside it under the game's id.
  const [id, home] = holdsOnePuzzle(before) ? [before.id, before.home] : [played.id, earlier];
  await saveSource({ ...source, id, home, earlier: null, records: [recordOf(source, game.origin)] });
  const board = carriedOver(first, played.board, game.board);
  const next = isUntouched(played) || isEqual(board, played.board) ? { ...played, board } : advance(played, board);
  await saveGame({ ...next, origin: { source: id, record: 0, puzzle: 0 } });
  if (holdsOnePuzzle(source)) await removeSource(source.id);
  return played.id;
}

/**
 * A record with only the one puzzle.
 * @param {Source} source
 * @param {Origin} origin
 */
function recordOf({ records }, { record, puzzle }) {
  const whole = fields(records[record], "record");
  return { ...whole, puzzles: [list(whole.puzzles, "puzzles")[puzzle]] };
}
