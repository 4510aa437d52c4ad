/** Keep a new reading of a picture, with the user's work on the reading before. */

import { readRecord } from "../formats/records.js";
import { carriedOver } from "../model/carry.js";
import { advance, idOfOrigin } from "../model/game.js";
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
  const played = await findGame(idOfOrigin(earlier));
  if (!played) return addGame(game).then(() => game.id);
  const before = await loadSource(earlier.source);
  const first = readRecord(before.records[earlier.record]).readings[earlier.puzzle].board;
  const board = carriedOver(first, played.board, game.board);
  const carried = board !== game.board;
  if ((carried || isEqual(first, board)) && holdsOnePuzzle(before) && holdsOnePuzzle(source)) {
    // The game goes on under its old address, so Recent gets no twin and Undo reaches back past this reading.
    await saveSource({ ...source, id: before.id, earlier: null });
    if (!isEqual(board, played.board)) await saveGame(advance(played, board));
    await removeSource(source.id);
    return played.id;
  }
  await addGame(carried ? advance(game, board) : game);
  return game.id;
}
