/** Every job that the page asks of the service, wherever that runs. Failures come as `Failure`. */

import { readAdvice, readOffers } from "../formats/advice.js";
import { fields, list } from "../formats/checks.js";
import { doubtsToJson } from "../formats/doubts.js";
import { readFigure } from "../formats/figures.js";
import { playToJson, puzzleToJson } from "../formats/puzzle-json.js";
import { readError, readReading, readVerdict } from "../formats/records.js";
import { readRenditions } from "../formats/renditions.js";
import { readSorts } from "../formats/sorts.js";
import { readRefusals, readTrace } from "../formats/traces.js";
import { Failure } from "../model/failure.js";
import { backend } from "./backend.js";

/** @import { Board } from "../model/board.js" */
/** @import { Kind } from "../model/kinds.js" */
/** @import { Topic } from "../model/help.js" */
/** @import { Method } from "../model/trace.js" */
/** @import { Point } from "../drawing/lattice.js" */

/** @typedef {{ kind?: Kind | null, size?: number | null, corners?: Point[] | null, page?: number | null }} Overrides */
/** @typedef {{ kind: Kind, size: number, difficulty: string }} Order */

/**
 * @param {Blob | ArrayBuffer | ImageData | string} input A file, an address, or pixels if `backend.onDevice`.
 * @param {Overrides} overrides
 * @param {("lattice" | "preview" | "stages" | "ambiguous")[]} include
 * @param {AbortSignal} signal
 * @returns {Promise<unknown[]>} The records, including those that hold an error.
 */
export async function readInput(input, overrides, include, signal) {
  const options = Object.entries({ ...overrides, corners: overrides.corners?.join(), include: include.join() });
  const request = { ...fieldOf(input), ...Object.fromEntries(options.filter(([, value]) => value)) };
  return list(await ask("solve", request, signal), "records");
}

/** @param {Blob | ArrayBuffer | ImageData | string} input */
function fieldOf(input) {
  if (input instanceof ImageData) return { pixels: [input.width, input.height, new Uint8Array(input.data.buffer)] };
  return typeof input === "string" ? { url: input } : { file: new Blob([input]) };
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export async function solveBoard(board, signal) {
  return readVerdict(await ask("board", puzzleToJson(board), signal), board);
}

/**
 * @param {object} json A puzzle object from elsewhere.
 * @param {AbortSignal} signal
 * @returns The same in the service's own fields.
 */
export const interpretPuzzle = (json, signal) => ask("board", json, signal);

/**
 * @param {Board} board
 * @param {AbortSignal} [signal]
 */
export async function askFigure(board, signal) {
  return readFigure(fields(await ask("figure", puzzleToJson(board), signal), "figure").figure);
}

/**
 * The sorts of rule that fit a board.
 * @param {Board} board
 * @param {AbortSignal} [signal]
 */
export const askSorts = async (board, signal) => readSorts(await ask("rules", puzzleToJson(board), signal));

/**
 * @param {Topic} topic
 * @param {Board} board
 * @param {number} level
 * @param {AbortSignal} signal
 */
export async function askAdvice(topic, board, level, signal) {
  const position = { ...puzzleToJson(board), ...doubtsToJson(board, true), ...playToJson(board), level };
  return readAdvice(await ask(topic, position, signal), board);
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export const askRefusals = async (board, signal) => readRefusals(await ask("methods", puzzleToJson(board), signal));

/**
 * @param {Board} board
 * @param {Method} method
 * @param {AbortSignal} signal
 */
export const askTrace = async (board, method, signal) =>
  readTrace(await ask("trace", { ...puzzleToJson(board), method }, signal), board);

/**
 * @param {Board} board
 * @param {Method[]} methods
 * @param {AbortSignal} signal
 */
export const drawAnimation = (board, methods, signal) =>
  askFile("animation", { ...puzzleToJson(board), methods }, signal);

/**
 * @param {Board} board
 * @param {boolean} withEntries
 * @param {AbortSignal} signal
 */
export async function askRenditions(board, withEntries, signal) {
  const play = withEntries && playToJson(board);
  return readRenditions(
    await ask("formats", { ...puzzleToJson(board), ...doubtsToJson(board, withEntries), ...play }, signal),
  );
}

/**
 * @param {Board} board
 * @param {string} format
 * @param {AbortSignal} signal
 */
export const convertBoard = (board, format, signal) =>
  askFile("convert", { ...puzzleToJson(board), ...doubtsToJson(board, false), format }, signal);

/** @param {AbortSignal} signal */
export const listOffers = async (signal) => readOffers(await ask("offers", {}, signal));

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 */
export const generatePuzzle = async (order, signal) => readReading(await ask("generate", order, signal));

/**
 * @param {string} job
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function ask(job, request, signal) {
  const reply = await backend.ask(job, { ...request }, signal);
  if (reply && typeof reply === "object" && "error" in reply) throw new Failure(readError(reply.error));
  return reply;
}

/**
 * @param {string} job
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function askFile(job, request, signal) {
  const { data, media_type } = /** @type {{ data: BlobPart, media_type: string }} */ (await ask(job, request, signal));
  return new Blob([data], { type: media_type });
}
