/** One side of the Watch screen: the choice of a method, its board, and how its play is going. */

import { messageOf } from "../../model/failure.js";
import { METHODS, momentOf } from "../../model/trace.js";
import { button, waiting } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { sheet } from "./sheet.js";
import { describeCap, describeMoment, figure, METHOD_WORDS } from "./words.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Counts, Method, Trace } from "../../model/trace.js" */
/** @import { Zoom } from "../../ui/zoom.js" */
/** @import { Playback } from "./playback.js" */

/**
 * @typedef {object} Stage What the two lanes share.
 * @property {Board} board
 * @property {Zoom} zoom
 * @property {Map<Method, string | null>} refusals
 * @property {(method: Method) => Promise<Trace>} traceOf
 * @property {() => void} changed Called when a lane loses or gets its trace.
 */

/** @type {[keyof Counts, string][]} */
const COUNTS = [
  ["placements", "Placements"],
  ["guesses", "Guesses"],
  ["retreats", "Retreats"],
];

export class Lane {
  /** @type {Trace | null} */
  trace = null;
  cap = h("p", { class: "notice cap" });
  lesson = h("div", { class: "lesson" });

  #stage;
  #sheet;
  #counts = COUNTS.map(() => h("dd"));
  #remark = h("p", { class: "remark" });
  #notice = h("div", { class: "lane-notice" });

  /**
   * @param {string} label
   * @param {Method} method
   * @param {Stage} stage
   */
  constructor(label, method, stage) {
    this.method = method;
    this.#stage = stage;
    this.#sheet = sheet(stage.board);
    const options = METHODS.map((value) => {
      const disabled = Boolean(stage.refusals.get(value));
      const words = METHOD_WORDS[value].name + (disabled ? " (can't play this puzzle)" : "");
      return h("option", { value, disabled, selected: value === method }, words);
    });
    /** @type {HTMLSelectElement} */
    const select = h("select", { "aria-label": "Method", onchange: () => this.load(METHODS[select.selectedIndex]) });
    select.append(...options);
    const rows = COUNTS.map(([key, name], row) => h("div", { class: key }, h("dt", {}, name), this.#counts[row]));
    const parts = [
      select,
      stage.zoom.pane(this.#sheet.element),
      this.#notice,
      h("dl", { class: "counts" }, ...rows),
      this.#remark,
    ];
    this.element = h("section", { class: "lane", "aria-label": label }, ...parts);
  }

  /** For a screen reader. */
  get report() {
    return `${METHOD_WORDS[this.method].name}: ${this.#remark.textContent}`;
  }

  loadIfFailed() {
    if (this.#notice.querySelector("[role=alert]")) this.load();
  }

  /** @param {Method} method */
  async load(method = this.method) {
    const { name, lesson } = METHOD_WORDS[method];
    [this.method, this.trace] = [method, null];
    fill(this.lesson, h("h2", {}, name), h("p", {}, lesson));
    fill(this.#notice, waiting("Solving…"));
    fill(this.cap);
    this.#stage.changed();
    const outcome = await this.#stage.traceOf(method).catch(messageOf);
    if (method !== this.method) return;
    if (typeof outcome === "string") {
      const retry = button("Try again", () => this.load(), { look: "small" });
      return fill(this.#notice, h("div", { class: "notice faulty", role: "alert" }, outcome, retry));
    }
    this.trace = outcome;
    fill(this.#notice);
    fill(this.cap, outcome.capped && describeCap(name, outcome));
    this.#stage.changed();
  }

  /** @param {Playback} playback */
  show({ at, begun }) {
    const { trace } = this;
    const moment = trace && momentOf(trace, at);
    this.#sheet.show(begun ? moment : null);
    for (const [row, [key]] of COUNTS.entries()) setText(this.#counts[row], figure(moment?.counts[key] ?? 0));
    setText(this.#remark, trace && moment ? describeMoment(this.#stage.board, trace, moment) : "");
    const ending = trace && moment?.ended ? trace.ending : "";
    if (this.element.dataset.ending !== ending) this.element.dataset.ending = ending;
  }
}
