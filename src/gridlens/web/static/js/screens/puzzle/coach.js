/** Asks the service for help with the board, and holds what is on show. It never changes the board. */

import { messageOf } from "../../model/failure.js";
import { helpAfter, sceneOf } from "../../model/help.js";
import { backend } from "../../services/backend.js";
import { askAdvice } from "../../services/jobs.js";
import { openLayer } from "../../ui/layers.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Help, Scene, Topic } from "../../model/help.js" */

export class Coach {
  /** @type {Help | null} */
  help = null;
  /** @type {Scene | null} While there is one, it is drawn in place of the player's board. */
  scene = null;

  #request = new AbortController();
  /** @type {(() => void) | null} Set while Back would close the help. */
  #leaveLayer = null;
  #game;
  #changed;

  /**
   * @param {{ board: Board, position: number[] }} game
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(game, changed, signal) {
    this.#game = game;
    this.#changed = changed;
    signal.addEventListener("abort", () => this.#hold(null));
    backend.onBack(() => this.help?.trouble && this.ask(this.help.topic, this.help.level), signal);
  }

  /**
   * @param {Topic} topic
   * @param {number} level
   */
  async ask(topic, level = 1) {
    const { position } = this.#game;
    // A hint's later stages are about the same move, whatever was noted since.
    const board = (level > 1 && this.help?.board) || this.#game.board;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const earlier = level > 1 ? (this.help?.advice ?? null) : null;
    const asked = { topic, level, board, position, advice: null, waiting: false, trouble: null, at: 0 };
    this.#show({ ...asked, advice: earlier, waiting: true });
    // A hint must not lead to a cell that is revealed already.
    const sent = topic === "hint" ? { ...board, entries: position } : board;
    const outcome = await askAdvice(topic, sent, level, signal).catch(messageOf);
    if (signal.aborted) return;
    this.#show(typeof outcome === "string" ? { ...asked, trouble: outcome } : { ...asked, advice: outcome });
  }

  /** @param {number} step Past either end, it is that end. */
  goTo(step) {
    const { help } = this;
    if (help?.advice) this.#show({ ...help, at: Math.max(0, Math.min(help.advice.steps.length - 1, step)) });
  }

  close() {
    this.#show(null);
  }

  /**
   * Drop what a change has made untrue. The caller redraws.
   * @param {Board} board
   */
  follow(board) {
    this.#hold(this.help && helpAfter(this.help, board));
  }

  /** @param {Help | null} help */
  #show(help) {
    this.#hold(help);
    this.#changed();
  }

  /** @param {Help | null} help */
  #hold(help) {
    if (help) this.#leaveLayer ??= openLayer(() => this.close());
    else {
      this.#request.abort();
      this.#leaveLayer?.();
      this.#leaveLayer = null;
    }
    this.help = help;
    this.scene = sceneOf(help);
  }
}
