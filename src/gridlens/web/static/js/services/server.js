/** Every request that the page makes. Failures come as `Failure`. */

import { readAdvice, readOffers } from "../formats/advice.js";
import { fields } from "../formats/checks.js";
import { doubtsToJson } from "../formats/doubts.js";
import { readFigure } from "../formats/figures.js";
import { puzzleToJson, toRows } from "../formats/puzzle-json.js";
import { readError, readReading, readVerdict } from "../formats/records.js";
import { readRenditions } from "../formats/renditions.js";
import { readRefusals, readTrace } from "../formats/traces.js";
import { Failure } from "../model/failure.js";
import { exchange } from "./connection.js";
import { sleep } from "./patience.js";

/** @import { Board, Kind } from "../model/board.js" */
/** @import { Topic } from "../model/help.js" */
/** @import { Method } from "../model/trace.js" */
/** @import { Point } from "../drawing/lattice.js" */

/** @typedef {{ kind?: Kind | null, size?: number | null, corners?: Point[] | null, page?: number | null }} Overrides */
/** @typedef {{ title: string, url: string }} Example */
/** @typedef {{ kind: Kind, size: number, difficulty: string }} Order */

const TRIES_WHEN_BUSY = 3;
const LONGEST_WAIT_SECONDS = 5;

/**
 * @param {Blob | ArrayBuffer | string} input A file, or an address.
 * @param {Overrides} overrides
 * @param {("lattice" | "preview" | "stages")[]} include
 * @param {AbortSignal} signal
 * @returns {Promise<unknown[]>} The records, including those that hold an error.
 */
export async function readInput(input, overrides, include, signal) {
  const body = new FormData();
  if (typeof input === "string") body.set("url", input);
  else body.set("file", new Blob([input]), "upload");
  for (const [name, value] of Object.entries({ ...overrides, include: include.join() })) {
    if (value) body.set(name, String(value));
  }
  const reply = await request("api/solve", { method: "POST", body, signal });
  const records = await jsonOf(reply.body);
  if (!Array.isArray(records) || !records.length) throw failureOf(reply.response, records);
  return records;
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export async function solveBoard(board, signal) {
  return readVerdict(await postJson("api/board", puzzleToJson(board), signal), board.size);
}

/**
 * @param {object} json A puzzle object from elsewhere.
 * @param {AbortSignal} signal
 * @returns The same in the server's own fields.
 */
export const interpretPuzzle = (json, signal) => postJson("api/board", json, signal);

/**
 * @param {Board} board
 * @param {AbortSignal} [signal]
 */
export async function askFigure(board, signal) {
  return readFigure(fields(await postJson("api/figure", puzzleToJson(board), signal), "figure").figure);
}

/**
 * @param {Topic} topic
 * @param {Board} board
 * @param {number} level
 * @param {AbortSignal} signal
 */
export async function askAdvice(topic, board, level, signal) {
  const { size, entries } = board;
  const position = { ...puzzleToJson(board), ...doubtsToJson(board, true), entries: toRows(entries, size), level };
  return readAdvice(await postJson(`api/${topic}`, position, signal), size);
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export const askRefusals = async (board, signal) =>
  readRefusals(await postJson("api/methods", puzzleToJson(board), signal));

/**
 * @param {Board} board
 * @param {Method} method
 * @param {AbortSignal} signal
 */
export const askTrace = async (board, method, signal) =>
  readTrace(await postJson("api/trace", { ...puzzleToJson(board), method }, signal), board.size);

/**
 * @param {Board} board
 * @param {Method[]} methods
 * @param {AbortSignal} signal
 */
export const drawAnimation = (board, methods, signal) =>
  requestFile("api/animation", posting({ ...puzzleToJson(board), methods }, signal));

/**
 * @param {Board} board
 * @param {boolean} withEntries
 * @param {AbortSignal} signal
 */
export async function askRenditions(board, withEntries, signal) {
  const entries = withEntries ? toRows(board.entries, board.size) : null;
  return readRenditions(
    await postJson("api/formats", { ...puzzleToJson(board), ...doubtsToJson(board, withEntries), entries }, signal),
  );
}

/**
 * @param {Board} board
 * @param {string} format
 * @param {AbortSignal} signal
 */
export const convertBoard = (board, format, signal) =>
  requestFile(`api/convert/${format}`, posting({ ...puzzleToJson(board), ...doubtsToJson(board, false) }, signal));

/** @param {AbortSignal} signal */
export const listOffers = async (signal) => readOffers(await requestJson("api/generate", { signal }));

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 */
export const generatePuzzle = async (order, signal) => readReading(await postJson("api/generate", order, signal));

/**
 * @param {Example} example
 * @param {AbortSignal} signal
 */
export const fetchExample = (example, signal) => requestFile(example.url, { signal });

/**
 * @param {string} url
 * @param {object} value
 * @param {AbortSignal} [signal]
 */
const postJson = (url, value, signal) => requestJson(url, posting(value, signal));

/**
 * @param {object} value
 * @param {AbortSignal} [signal]
 */
function posting(value, signal) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value), signal };
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function requestFile(url, options) {
  const { response, body } = await request(url, options);
  if (!response.ok) throw failureOf(response, await jsonOf(body));
  return body;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function requestJson(url, options) {
  const { response, body } = await request(url, options);
  const json = await jsonOf(body);
  if (!response.ok || !json) throw failureOf(response, json);
  return json;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  for (let tries = 1; ; tries++) {
    const { response, body } = await exchange(url, options);
    if (response.status !== 503) return { response, body };
    if (tries === TRIES_WHEN_BUSY) throw new Failure("The server is busy. Try again in a moment.", true);
    const asked = Number.parseFloat(response.headers.get("Retry-After") ?? "");
    const seconds = Math.min(Number.isNaN(asked) ? 1 : asked, LONGEST_WAIT_SECONDS);
    await sleep(seconds * 1000);
  }
}

/**
 * @param {Blob} body
 * @returns {Promise<unknown>} Null for a body that is not JSON, such as a proxy's error page.
 */
const jsonOf = (body) => new Response(body).json().catch(() => null);

/**
 * @param {Response} response
 * @param {unknown} json
 */
function failureOf({ status }, json) {
  if (json && typeof json === "object" && "error" in json) return new Failure(readError(json.error), status >= 500);
  if (status === 413) return new Failure("The file is larger than this server takes. Send a smaller one.");
  return new Failure(`The server gave an answer that the page can't use (HTTP ${status}). Try again.`, true);
}
