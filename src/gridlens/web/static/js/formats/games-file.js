/**
 * Games in a file, as docs/web.md describes it. Version 1 is read for ever.
 *
 * It is JSON Lines, so that no more than one picture's games need be in memory, and damage costs only its own line.
 */

import { Failure } from "../model/failure.js";
import { demand, fields, list, text } from "./checks.js";
import { readGame, readSource } from "./saved.js";

/** @typedef {{ id: string, version: number }} Stored A game or a source, just as the database has it. */
/** @typedef {{ games: Stored[], sources: Stored[] }} Family The games of one picture or file, and its readings. */

const FORMAT = "gridlens games";
const VERSION = 1;
const BYTES_AT_A_TIME = 3 * 8192;

/**
 * The id of a game, or of a later reading, starts with that of the first reading.
 * @param {string} id
 */
export const familyOf = (id) => id.split("-", 2).join("-");

/** @param {number} games */
export const firstLine = (games) => new Blob([JSON.stringify({ format: FORMAT, version: VERSION, games }), "\n"]);

/** @param {Family} family */
export const lineOf = (family) => new Blob([toText(family), "\n"]);

/** @param {unknown} value */
export const toText = (value) =>
  JSON.stringify(value, (_, each) => (each instanceof ArrayBuffer ? { base64: toBase64(each) } : each));

/** @param {Blob} file */
export const isGamesFile = async (file) =>
  (
    await file
      .slice(0, 200)
      .text()
      .catch(() => "")
  ).includes(`"${FORMAT}"`);

/**
 * @param {Blob} file
 * @returns How many games it should hold, and those that are whole.
 */
export async function readGamesFile(file) {
  if (!(await isGamesFile(file))) {
    throw new Failure("This file holds no exported games. Choose one that “Export games” made.");
  }
  const lines = linesOf(file);
  const { version, games } = unlessDamaged(fields, parsed((await lines.next()).value ?? ""), "line") ?? {};
  if (typeof version !== "number" || typeof games !== "number") {
    throw new Failure("This file of games is damaged from its first line. Export the games again.");
  }
  if (version > VERSION) throw new Failure("A newer gridlens exported these games. Upgrade this one to import them.");
  async function* families() {
    for await (const line of lines) {
      const family = unlessDamaged(readFamily, parsed(line));
      if (family) yield family;
    }
  }
  return { promised: games, families: families() };
}

/**
 * @param {unknown} value
 * @returns {Family}
 */
function readFamily(value) {
  const family = fields(value, "line");
  const [games, sources] = [list(family.games, "games"), list(family.sources, "sources")];
  const ids = [...games, ...sources].map((record) => text(fields(record, "record").id, "id"));
  demand(new Set(ids.map(familyOf)).size === 1 && ids.every((id) => /^[\w-]+$/.test(id)), "id");
  // A game is worth having even if its picture is damaged.
  return /** @type {Family} */ ({
    games: games.filter((game) => unlessDamaged(readGame, game)),
    sources: sources.filter((source) => unlessDamaged(readSource, source)),
  });
}

/** @param {string} line */
const parsed = (line) =>
  unlessDamaged(JSON.parse, line, (_, each) => (typeof each?.base64 === "string" ? fromBase64(each.base64) : each));

/**
 * @template {unknown[]} Values
 * @template T
 * @param {(...values: Values) => T} read
 * @param {Values} values
 */
function unlessDamaged(read, ...values) {
  try {
    return read(...values);
  } catch {
    return null;
  }
}

/** @param {Blob} file */
async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [rest, ...beginnings] = chunk.value.split("\n");
    line += rest;
    for (const beginning of beginnings) {
      yield line;
      line = beginning;
    }
  }
  yield line;
}

/** @param {ArrayBuffer} buffer */
function toBase64(buffer) {
  const bytes = new Uint8Array(buffer);
  const pieces = [];
  for (let at = 0; at < bytes.length; at += BYTES_AT_A_TIME) {
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_A_TIME))));
  }
  return pieces.join("");
}

/** @param {string} encoded */
function fromBase64(encoded) {
  const characters = unlessDamaged(atob, encoded);
  return characters === null
    ? null
    : new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at)).buffer;
}
