/** The clock that both boards follow: how many moves have been made, and how fast that grows. */

/** In moves a second. */
export const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 5000];

/** With reduced motion, the boards change at most this often, by more moves at a time. */
const CALM_MS = 500;
/** A longer gap is a tab that was hidden, and no time in which moves were made. */
const LONGEST_GAP_MS = 1000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  at = 0;
  length = 0;
  speed = 5;
  playing = false;
  /** Whether the user has asked to see any of the play. Even what a method believes would give the answer away. */
  begun = false;

  /** @type {(() => void)[]} */
  #views = [];
  #frame = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.#stop());
  }

  /** @param {() => void} view Called now, and after every change. */
  watch(view) {
    this.#views.push(view);
    view();
  }

  /** @param {number} length The moves of the longer play, or 0 while one is awaited. */
  reset(length) {
    this.#stop();
    this.length = length;
    this.begun = false;
    this.#show(0);
  }

  /** @param {number} at */
  goTo(at) {
    if (!this.length) return;
    this.#stop();
    this.begun ||= at > 0;
    this.#show(at);
  }

  toggle() {
    if (this.playing || !this.length) return this.goTo(this.at);
    this.playing = this.begun = true;
    this.#show(this.at < this.length ? this.at : 0);
    this.#run();
  }

  #run() {
    let [before, shown, owed] = [performance.now(), performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      if (now - before < LONGEST_GAP_MS) owed += (Math.max(0, now - before) * this.speed) / 1000;
      before = now;
      this.#frame = requestAnimationFrame(tick);
      if (owed < 1 || (calm.matches && now - shown < CALM_MS)) return;
      const at = this.at + Math.floor(owed);
      [shown, owed] = [now, owed % 1];
      if (at >= this.length) this.#stop();
      this.#show(at);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }

  /** @param {number} at */
  #show(at) {
    this.at = Math.max(0, Math.min(at, this.length));
    for (const view of this.#views) view();
  }
}
