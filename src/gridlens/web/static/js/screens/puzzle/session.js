/** The state of the puzzle screen. Views read it, call its methods, and redraw when it changes. */

import { isSketchedInFull } from "../../drawing/sketch.js";
import { puzzleKey } from "../../formats/puzzle-json.js";
import { hasClues, isHole, positionOf } from "../../model/board.js";
import { messageOf } from "../../model/failure.js";
import { faultsOf } from "../../model/faults.js";
import { figureKey, figureOf } from "../../model/figure.js";
import { advance, redo, undo } from "../../model/game.js";
import { isDrawn, newPen } from "../../model/rules.js";
import { backend } from "../../services/backend.js";
import { fetchFigure } from "../../services/figures.js";
import { saveFigure, saveGame, watchGame } from "../../services/library.js";
import { within } from "../../services/patience.js";
import { askVerdict, knownVerdict } from "../../services/verdicts.js";
import { Coach } from "./coach.js";
import { firstTool, isPlaying, picksBlocks, TOOLS, toolsOf } from "./tools.js";

/** @import { Answer, Photo } from "../../drawing/photo.js" */
/** @import { Verdict } from "../../formats/records.js" */
/** @import { Board } from "../../model/board.js" */
/** @import { Fault } from "../../model/faults.js" */
/** @import { Figure } from "../../model/figure.js" */
/** @import { Pen } from "../../model/rules.js" */
/** @import { Way } from "../../model/runs.js" */
/** @import { Game } from "../../model/game.js" */
/** @import { Tool } from "./tools.js" */

/** A solve can't be called off at the service, so quick typing should not start one for each key. */
const PAUSE_BEFORE_SOLVING_MS = 120;
const MOST_STALE_MS = 1500;

export class Session {
  /** @type {number | null} */
  selected = null;
  /** @type {Verdict | null} While `solving`, that of the puzzle before, so that the answer does not blink. */
  verdict = null;
  /** @type {Fault[]} */
  faults = [];
  solving = false;
  /** @type {string | null} Why the service gave no verdict. */
  trouble = null;
  /** @type {{ text: string, at: number, before: Board } | null} A number that another key may go on with. */
  typing = null;
  /** @type {Pen | null} */
  pen = null;
  /** @type {Way} Which of a block's two sums is being typed. */
  way = "right";
  /** @type {Figure | null} The one before, for a moment while the next is awaited, so that rules don't blink. */
  staleFigure = null;

  /** @type {(() => void)[]} */
  #views = [];
  #asked = "";
  #request = new AbortController();
  /** @type {string | null} */
  #figureAsked = null;
  #figureRequest = new AbortController();

  /**
   * @param {Game} game
   * @param {{ photo: Photo | null, written: number[] }} picture `written` has the digits that were read in the photo.
   * @param {AbortSignal} signal
   */
  constructor(game, { photo, written }, signal) {
    this.game = game;
    this.photo = photo;
    this.written = written;
    this.coach = new Coach(this, () => this.#redraw(), signal);
    /** @type {Tool} */
    this.tool = "play";
    this.#takeUp(firstTool(game.board));
    signal.addEventListener("abort", () => {
      this.#request.abort();
      this.#figureRequest.abort();
    });
    backend.onBack(() => (this.trouble ? this.solveAgain() : this.#askFigure(true)), signal);
    watchGame(game.id, (changed) => this.#show(changed), signal);
    this.#askFigure();
    this.#solve();
  }

  get board() {
    return this.game.board;
  }

  /** @returns {Answer | null} */
  get answer() {
    const { verdict, board, written } = this;
    const trusted = verdict?.status === "solved" && !board.unsure;
    return verdict?.solution ? { solution: verdict.solution, cells: board.revealed, trusted, written } : null;
  }

  get position() {
    return positionOf(this.board, this.answer?.solution ?? null);
  }

  /** Whether the player has filled the board, and rightly. */
  get finished() {
    const { board, answer, solving, position } = this;
    if (solving || !answer?.trusted) return false;
    return answer.solution.every((value, cell) => value === (board.givens[cell] || position[cell]));
  }

  /** @param {() => void} view Called now, and after every change. */
  watch(view) {
    this.#views.push(view);
    view();
  }

  /**
   * @param {number | null} cell
   * @param {Tool} tool
   */
  select(cell, tool = this.tool) {
    this.typing = null;
    const selected = cell !== null && isHole(this.board, cell) && !picksBlocks(tool) ? null : cell;
    if (selected === this.selected && tool === this.tool) return;
    if (isPlaying(this.tool) && !isPlaying(tool)) this.coach.close();
    this.selected = selected;
    if (tool !== this.tool) this.#takeUp(tool);
    this.#redraw();
  }

  /** @param {Pen | null} pen */
  hold(pen, { keepTyping = false } = {}) {
    if (!keepTyping) this.typing = null;
    this.pen = pen;
    this.#redraw();
  }

  /** @param {Way} way */
  turn(way) {
    this.typing = null;
    this.way = way;
    this.#redraw();
  }

  /** @param {Tool} tool */
  #takeUp(tool) {
    const { sort } = TOOLS[tool];
    this.tool = tool;
    this.pen = sort ? newPen(sort) : null;
  }

  /** @param {Board} board */
  edit(board) {
    if (JSON.stringify(board) !== JSON.stringify(this.board)) this.#keep(advance(this.game, board));
  }

  /**
   * Like `edit`, but one undo takes back this change and the last together.
   * @param {Board} board
   */
  amend(board) {
    this.#keep({ ...this.game, board });
  }

  undo() {
    this.#revert(undo(this.game));
  }

  redo() {
    this.#revert(redo(this.game));
  }

  /** @param {Game} game */
  #revert(game) {
    // The rule that the pen was on may no longer be as it was.
    if (this.pen && (this.pen.replaces || !isDrawn(this.pen.sort))) this.pen = newPen(this.pen.sort);
    this.#keep(game);
  }

  solveAgain() {
    this.#asked = "";
    this.#askFigure(true);
    this.#solve();
    this.#redraw();
  }

  /** @param {Game} game */
  #keep(game) {
    saveGame(game);
    this.#show(game);
  }

  /** @param {Game} game */
  #show(game) {
    const isAlike = game.board.kind === this.board.kind && !isSketchedInFull(game.board) && figureKey(game.board);
    this.staleFigure = isAlike ? (figureOf(this.board) ?? this.staleFigure) : null;
    this.game = game;
    this.typing = null;
    this.coach.follow(game.board);
    if (!toolsOf(game.board, this.tool).includes(this.tool)) this.#takeUp("clues");
    if (this.selected !== null && isHole(game.board, this.selected) && !picksBlocks(this.tool)) this.selected = null;
    this.#askFigure();
    this.#solve();
    this.#redraw();
  }

  /** Until it comes the board is sketched. If the service fails, the verdict says so. */
  async #askFigure(again = false) {
    const { board } = this;
    const [key, had] = [figureKey(board), figureOf(board)];
    if (key === this.#figureAsked && (had || !again)) return;
    this.#figureAsked = key;
    this.#figureRequest.abort();
    this.#figureRequest = new AbortController();
    const { signal } = this.#figureRequest;
    const fetching = fetchFigure(board, signal).catch(() => null);
    within(MOST_STALE_MS, fetching)
      .catch(() => null)
      .then(() => signal.aborted || this.#dropStaleFigure());
    if (!(await fetching)) return;
    saveFigure(this.game);
    if (had) return;
    this.coach.follow(this.board);
    this.#redraw();
  }

  #dropStaleFigure() {
    const wasShown = this.staleFigure && !figureOf(this.board);
    this.staleFigure = null;
    if (wasShown) this.#redraw();
  }

  #solve() {
    const { board } = this;
    this.faults = faultsOf(board);
    const key = this.faults.length || !hasClues(board) ? "unsolvable" : puzzleKey(board);
    if (key === this.#asked) return;
    this.#asked = key;
    this.#request.abort();
    this.trouble = null;
    const known = key === "unsolvable" ? null : knownVerdict(board);
    this.solving = key !== "unsolvable" && !known;
    if (this.solving) this.#ask(board);
    else this.verdict = known;
  }

  /** @param {Board} board */
  async #ask(board) {
    this.#request = new AbortController();
    const { signal } = this.#request;
    if (this.verdict) await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_SOLVING_MS));
    const outcome = await askVerdict(board, signal).catch(messageOf);
    if (signal.aborted) return;
    [this.verdict, this.trouble] = typeof outcome === "string" ? [null, outcome] : [outcome, null];
    this.solving = false;
    this.#redraw();
  }

  #redraw() {
    for (const view of this.#views) view();
  }
}
