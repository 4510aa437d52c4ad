/** Share links: `#p1=`, then a puzzle object as JSON, zlib-compressed, in base64url. Version 1 is read for ever. */

import { hasPlay } from "../model/board.js";
import { Failure } from "../model/failure.js";
import { fields, list, Malformed } from "./checks.js";
import { doubtsToJson, withDoubts } from "./doubts.js";
import { boardFromJson, playToJson, puzzleToJson } from "./puzzle-json.js";

/** @import { Board } from "../model/board.js" */

const LINK = /^#p(\d+)=(.*)$/s;
const MOST_BYTES = 1_000_000;
const OWN_FIELDS =
  "kind size columns box regions diagonal givens cages rules alphabet entries marks status doubts".split(" ");
const CAGE_FIELDS = ["cells", "op", "target"];

/** @param {string} fragment With its `#`. */
export const isLink = (fragment) => LINK.test(fragment);

/**
 * The fragment of a share link, without the words and punctuation that a message puts around it.
 * @param {string} text
 * @returns Null unless the link is all that could be a puzzle.
 */
export function linkIn(text) {
  const [fragment, another] = text.match(/#p\d+=[\w-]*/g) ?? [];
  if (!fragment || another) return null;
  const hasMore = text.split("\n").some((line) => !line.includes(fragment) && /\d/.test(line));
  return hasMore ? null : fragment;
}

/**
 * @param {Board} board
 * @param {boolean} withPlay Whether to include the entries and pencil marks.
 */
export async function linkTo(board, withPlay) {
  const json = JSON.stringify({
    ...puzzleToJson(board),
    ...doubtsToJson(board, withPlay),
    ...(withPlay && hasPlay(board) && playToJson(board)),
  });
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#p1=${payload}`;
}

/**
 * @param {string} fragment
 * @param {(json: object) => Promise<unknown>} interpret The service's reading. A field that the page doesn't write may
 *   state a rule, so the page never passes over one on its own.
 * @returns {Promise<Board>}
 */
export async function boardFromLink(fragment, interpret) {
  const [, version, payload] = LINK.exec(fragment) ?? [];
  if (version !== "1") throw new Failure("This link was made by a newer gridlens. Upgrade this one to open it.");
  try {
    const json = fields(JSON.parse(await unpack(payload)), "puzzle");
    const isOwn =
      hasOnly(json, OWN_FIELDS) && list(json.cages ?? [], "cages").every((cage) => hasOnly(cage, CAGE_FIELDS));
    const puzzle = isOwn ? json : fields(await interpret(json), "puzzle");
    return withDoubts(boardFromJson(puzzle), puzzle);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = error instanceof Malformed ? `holds no valid puzzle (${error.message})` : "is cut short or damaged";
    throw new Failure(`This link ${cause}. Ask for it again, and copy all of it.`);
  }
}

/** @type {(value: unknown, names: string[]) => boolean} */
const hasOnly = (value, names) => Object.keys(fields(value, "cage")).every((name) => names.includes(name));

/** @param {string} payload */
async function unpack(payload) {
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    length += chunk.value.length;
    if (length > MOST_BYTES) {
      await reader.cancel();
      throw new Failure("This link unpacks to more than 1 MB, which no puzzle needs. Ask for a new one.");
    }
    chunks.push(chunk.value);
  }
  return new Blob(chunks).text();
}
