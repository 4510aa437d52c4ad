/** Send frames to be read, and keep what is known of the puzzle in view. */

import { boundsOf, cornersOf, moved } from "../../drawing/lattice.js";
import { isDark } from "../../drawing/photo.js";
import { readRecord } from "../../formats/records.js";
import { messageOf } from "../../model/failure.js";
import { readInput } from "../../services/server.js";
import { askVerdict, knownVerdict } from "../../services/verdicts.js";
import { jpegOf, stillOf } from "./camera.js";
import { Consensus, isAlike } from "./consensus.js";
import { glimpseOf } from "./drift.js";

/** @import { Lattice } from "../../drawing/lattice.js" */
/** @import { Reading } from "../../formats/records.js" */
/** @import { Glimpse } from "./drift.js" */

/** @typedef {{ lattice: Lattice, glimpse: Glimpse, dark: boolean }} Sighting The lattice is in the video's pixels. */

/** One frame is encoded and sent while the other is being read. */
const FRAMES_IN_FLIGHT = 2;
const LEAST_GAP_MS = 66;
const PAUSE_AFTER_FAILURE_MS = 1000;
const MISSES_TO_LOSE = 3;
/** Small print needs more pixels, until it has been read and only its place matters. */
const [READING_SIDE, FOLLOWING_SIDE] = [900, 720];

const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Tracker {
  consensus = new Consensus();
  /** @type {Sighting | null} */
  sighting = null;
  /** @type {Blob | null} The newest frame that read as the answer shown. */
  goodFrame = null;
  /** @type {string | null} */
  trouble = null;

  #misses = 0;
  #nextTurn = 0;
  #newestSeen = 0;
  #voting = false;

  /**
   * @param {HTMLVideoElement} video
   * @param {AbortSignal} signal
   */
  constructor(video, signal) {
    this.video = video;
    this.signal = signal;
    for (let lane = 0; lane < FRAMES_IN_FLIGHT; lane++) this.#run();
  }

  async #run() {
    while (!this.signal.aborted) {
      const turn = Math.max(performance.now(), this.#nextTurn);
      this.#nextTurn = turn + LEAST_GAP_MS;
      await sleep(turn - performance.now());
      if (document.hidden || !this.video.videoWidth || document.querySelector("dialog[open]")) continue;
      try {
        await this.#readFrame(turn);
        this.trouble = null;
      } catch (error) {
        this.trouble = messageOf(error);
        this.sighting = null;
        await sleep(PAUSE_AFTER_FAILURE_MS);
      }
    }
  }

  /** @param {number} turn */
  async #readFrame(turn) {
    const still = stillOf(this.video, this.consensus.solved ? FOLLOWING_SIDE : READING_SIDE);
    const scale = this.video.videoWidth / still.width;
    const glimpse = glimpseOf(still, still.width, still.height);
    const frame = jpegOf(still, 0.8);
    const [record] = await readInput(frame, {}, ["lattice"], this.signal);
    if (turn < this.#newestSeen) return;
    this.#newestSeen = turn;

    const reading = this.#subjectAmong(readRecord(record).readings);
    if (!reading?.lattice || !this.consensus.add(reading)) {
      if (++this.#misses >= MISSES_TO_LOSE) this.sighting = null;
      return;
    }
    this.#misses = 0;
    const lattice = moved(reading.lattice, ([x, y]) => [x * scale, y * scale]);
    this.sighting = { lattice, glimpse, dark: isDark(still, reading.lattice) };
    const { solved } = this.consensus;
    if (!solved) this.goodFrame = null;
    else if (String(solved.solution) === String(reading.verdict.solution)) this.goodFrame = frame;
    if (!solved && !this.#voting) await this.#tryVotes();
  }

  /**
   * The first puzzle in reading order that is nearly the largest, so that two of a size don't take turns.
   * @param {Reading[]} readings
   */
  #subjectAmong(readings) {
    const { solved } = this.consensus;
    const widths = readings.map(({ lattice }) => (lattice ? boundsOf(cornersOf(lattice)).width : 0));
    const large = readings.filter((_, index) => widths[index] >= 0.8 * Math.max(...widths));
    return large.find(({ board }) => solved && isAlike(solved.board, board)) ?? large.at(0);
  }

  async #tryVotes() {
    const board = this.consensus.voted();
    if (!board) return;
    this.#voting = true;
    try {
      const { status, solution } = knownVerdict(board) ?? (await askVerdict(board, this.signal));
      if (status === "solved" && solution) this.consensus.accept({ board, solution });
    } finally {
      this.#voting = false;
    }
  }
}
