/** Send frames to be read, and keep what is known of the puzzle in view. */

import { boundsOf, cornersOf, moved } from "../../drawing/lattice.js";
import { hasDarkCells } from "../../drawing/photo.js";
import { ringOf } from "../../drawing/view.js";
import { readRecord } from "../../formats/records.js";
import { messageOf } from "../../model/failure.js";
import { backend } from "../../services/backend.js";
import { readInput } from "../../services/jobs.js";
import { sleep } from "../../services/patience.js";
import { askVerdict, knownVerdict } from "../../services/verdicts.js";
import { Consensus } from "./consensus.js";
import { Encoder } from "./encoder.js";
import { shadeAt } from "./light.js";
import { Obstacles, obstacleToFinding, obstacleToReading } from "./obstacles.js";

/** @import { Lattice, Point } from "../../drawing/lattice.js" */
/** @import { Photo } from "../../drawing/photo.js" */
/** @import { Reading } from "../../formats/records.js" */
/** @import { Solved } from "./consensus.js" */
/** @import { Glimpse } from "./drift.js" */
/** @import { Area } from "./encoder.js" */

/**
 * @typedef {object} Sighting
 * @property {Lattice} lattice In the video's pixels.
 * @property {number} tile
 * @property {Point[]} outline In shares of the video's width and height.
 * @property {Glimpse} glimpse
 * @property {boolean} dark
 * @property {(Omit<Photo, "image"> & Solved)[]} others The solved puzzles beside it.
 */

/** One frame is prepared and sent while another is being read. */
const FRAMES_IN_FLIGHT = 2;
/** How much of a frame's round trip passes before the next is taken. On the device, one that waited would go stale. */
const HEAD_START = backend.onDevice ? 0.75 : 0;
const LEAST_GAP_MS = 66;
const PAUSE_AFTER_FAILURE_MS = 1000;
/** Without a reply for this long, the camera may be on another puzzle. */
const SIGHTING_LIFE_MS = 2000;
/** A reply to a frame older than this says nothing of what is in view. */
const FRAME_LIFE_MS = 4000;
const FRAME_PATIENCE_MS = 15_000;
const SLOW = "Reading is slow. Hold still, or keep this puzzle.";
const MISSES_TO_LOSE = 3;
/** Small print needs more pixels, until it has been read and only its place matters. */
const [READING_SIDE, FOLLOWING_SIDE] = [900, 720];
/** The room for a followed grid to move in, as a share of its size. */
const MARGIN = 0.2;
const MOST_OTHERS = 12;

export class Tracker {
  consensus = new Consensus();
  obstacles = new Obstacles();
  /** @type {Sighting | null} */
  sighting = null;
  /** @type {Blob | ImageData | null} The newest frame that read as the answer shown. */
  goodFrame = null;
  /** @type {string | null} */
  trouble = null;

  /** @type {Consensus[]} Of the other puzzles on the page, the one last seen first. */
  #others = [];
  #isAlone = true;
  #misses = 0;
  #roundTrip = FRAME_LIFE_MS;
  #newestSeen = 0;
  #expiry = 0;
  #voting = false;
  #encoder;

  /**
   * @param {HTMLVideoElement} video
   * @param {AbortSignal} signal
   */
  constructor(video, signal) {
    this.video = video;
    this.signal = signal;
    this.#encoder = new Encoder(signal);
    this.#run();
  }

  get #paused() {
    return document.hidden || !this.video.videoWidth || Boolean(document.querySelector("dialog[open]"));
  }

  /** @param {string | null} trouble */
  #loseSight(trouble) {
    this.trouble = trouble;
    this.sighting = null;
  }

  #miss() {
    if (++this.#misses >= MISSES_TO_LOSE) this.sighting = null;
  }

  async #run() {
    /** @type {Set<Promise<unknown>>} */
    const inFlight = new Set();
    while (!this.signal.aborted) {
      const gap = sleep(LEAST_GAP_MS);
      if (!this.#paused) {
        /** @type {Promise<unknown>} */
        const frame = this.#takeTurn().then(() => inFlight.delete(frame));
        inFlight.add(frame);
        await Promise.race([frame, sleep(HEAD_START * this.#roundTrip)]);
        if (inFlight.size >= FRAMES_IN_FLIGHT) await Promise.race(inFlight);
      }
      await gap;
    }
  }

  async #takeTurn() {
    let started = Infinity;
    try {
      await backend.whenReady(this.signal);
      started = performance.now();
      await this.#readFrame(started);
    } catch (error) {
      // A frame that stalled alone is no news once a later one has been read.
      if (started >= this.#newestSeen) this.#loseSight(messageOf(error));
      await sleep(PAUSE_AFTER_FAILURE_MS);
    }
  }

  /** @param {number} turn */
  async #readFrame(turn) {
    const { videoWidth: width, videoHeight: height } = this.video;
    const side = this.consensus.solved && this.#isAlone ? FOLLOWING_SIDE : READING_SIDE;
    const scale = Math.min(1, side / Math.min(width, height));
    const area = this.#areaToSend(width, height);
    const { picture: frame, glimpse } = await this.#encoder.encode(this.video, area, scale);
    const signal = AbortSignal.any([this.signal, AbortSignal.timeout(FRAME_PATIENCE_MS)]);
    const [record] = await readInput(frame, {}, ["lattice"], signal);
    if (turn < this.#newestSeen) return;
    this.#newestSeen = turn;
    this.#roundTrip = performance.now() - turn;
    if (this.#roundTrip > FRAME_LIFE_MS) return this.#loseSight(SLOW);
    this.trouble = null;
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#loseSight(this.trouble ?? (this.#paused ? null : SLOW)), SIGHTING_LIFE_MS);

    const { readings } = readRecord(record);
    const reading = this.#subjectAmong(readings);
    this.#isAlone = readings.length < 2;
    if (!reading?.lattice) {
      this.obstacles.add(obstacleToFinding(glimpse), turn);
      return this.#miss();
    }
    const placed = (/** @type {Reading} */ { lattice: inFrame, tile, board }) => {
      const lattice = moved(inFrame ?? [], ([x, y]) => [area.left + x / scale, area.top + y / scale]);
      return {
        lattice,
        tile,
        dark: hasDarkCells(lattice, board, ([x, y]) => shadeAt(glimpse, [x / width, y / height])),
      };
    };
    this.#turnTo(reading);
    const others = readings.flatMap((other) => {
      const solved = other !== reading && other.lattice && this.#countOther(other);
      return solved ? [{ ...placed(other), ...solved }] : [];
    });
    const place = placed(reading);
    /** @type {Point[]} */
    const outline = cornersOf(place.lattice).map(([x, y]) => [x / width, y / height]);
    const sighting = { ...place, outline, glimpse, others };
    this.obstacles.add(reading.verdict.status === "solved" ? null : obstacleToReading(sighting, reading.board), turn);
    if (!this.consensus.add(reading)) return this.#miss();
    this.#misses = 0;
    this.sighting = sighting;
    const { solved } = this.consensus;
    if (!solved) this.goodFrame = null;
    else if (String(solved.solution) === String(reading.verdict.solution)) this.goodFrame = frame;
    if (!solved && !this.#voting) await this.#tryVotes();
  }

  /**
   * What is known of a puzzle is kept when it takes another's place as the one that is followed.
   * @param {Reading} reading
   */
  #turnTo(reading) {
    const at = this.consensus.follows(reading) ? -1 : this.#others.findIndex((other) => other.follows(reading));
    if (at >= 0) [this.consensus, this.#others[at]] = [this.#others[at], this.consensus];
  }

  /**
   * @param {Reading} reading Of a puzzle beside the one that is followed.
   * @returns Its answer, once frames agree on it.
   */
  #countOther(reading) {
    const consensus = this.#others.find((other) => other.follows(reading)) ?? new Consensus();
    consensus.add(reading);
    this.#others = [consensus, ...this.#others.filter((other) => other !== consensus)].slice(0, MOST_OTHERS);
    return consensus.solved;
  }

  /**
   * The surroundings of a lone grid that is being followed, and after any miss the whole frame.
   * @param {number} width
   * @param {number} height
   * @returns {Area}
   */
  #areaToSend(width, height) {
    const whole = { left: 0, top: 0, width, height };
    if (!this.consensus.solved || !this.sighting || this.#misses || !this.#isAlone) return whole;
    const grid = boundsOf(cornersOf(this.sighting.lattice, ringOf(this.consensus.solved.board)));
    const margin = MARGIN * Math.max(grid.width, grid.height);
    const [left, top] = [grid.left, grid.top].map((edge) => Math.max(0, Math.round(edge - margin)));
    const right = Math.min(width, Math.round(grid.left + grid.width + margin));
    const bottom = Math.min(height, Math.round(grid.top + grid.height + margin));
    // The grid lies off a frame whose phone has just been turned.
    return right > left && bottom > top ? { left, top, width: right - left, height: bottom - top } : whole;
  }

  /**
   * The first puzzle in reading order that is nearly the largest, so that two of a size don't take turns.
   * @param {Reading[]} readings
   */
  #subjectAmong(readings) {
    const boxes = readings.map(({ lattice }) => lattice && boundsOf(cornersOf(lattice)));
    const sides = boxes.map((box) => (box ? Math.sqrt(box.width * box.height) : 0));
    const large = readings.filter((_, index) => sides[index] >= 0.8 * Math.max(...sides));
    return large.find((each) => this.consensus.solved && this.consensus.follows(each)) ?? large.at(0);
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
