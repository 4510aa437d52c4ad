/**
 * Zooming into one subject, such as a board, which several panes may show.
 *
 * A pane's content is laid out larger, and the browser scrolls it. So text stays sharp, taps and focus need no help, and
 * a swipe from the content's edge scrolls the page.
 */

import { iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { followPinches } from "./pinch.js";

/** @import { Point } from "../drawing/lattice.js" */

/** @typedef {{ left: number, top: number, width: number, height: number }} Box In shares of the subject, unless stated. */

/**
 * @typedef {object} Pane
 * @property {HTMLElement} element
 * @property {HTMLElement} content
 * @property {Box} area Where the subject lies, in shares of the content.
 * @property {string} placed How far it was last scrolled to match another pane.
 */

const WHOLE = { left: 0, top: 0, width: 1, height: 1 };
const LEAST_STEP = 1.5;
/** How far a pinch goes past the button. */
const MOST_BEYOND = 2;

export class Zoom {
  scale = 1;

  /** @type {Pane[]} */
  #panes = [];
  /** @type {(() => void)[]} */
  #views = [];
  /** @type {Point} */
  #middle = [0.5, 0.5];
  /** @type {Box[]} */
  #followed = [];
  #readableWidth;

  /** @param {number} readableWidth The width in pixels at which the subject's smallest print reads. */
  constructor(readableWidth) {
    this.#readableWidth = readableWidth;
  }

  /** The part of the subject that is in view. */
  get view() {
    return this.#lead ? viewOf(this.#lead) : WHOLE;
  }

  /** The first pane that is laid out. The others go where it goes. */
  get #lead() {
    return this.#panes.find(({ element }) => element.clientWidth);
  }

  /**
   * @param {HTMLElement} content
   * @param {Box} area
   */
  pane(content, area = WHOLE) {
    const element = h("div", { class: "pane" }, content);
    const pane = { element, content, area, placed: "" };
    this.#panes.push(pane);
    element.addEventListener("scroll", () => {
      if (element.clientWidth && pane.placed !== scrollOf(element)) this.#spreadFrom(pane);
    });
    followPinches(element, (growth, from, to) => this.#pinch(pane, growth, from, to));
    new ResizeObserver(() => {
      this.#place(pane);
      this.#tell();
    }).observe(element);
    return element;
  }

  button() {
    const control = iconButton("Zoom in", "zoomIn", () => (this.scale > 1 ? this.#resize(1) : this.zoomIn()));
    this.watch(() => {
      const label = this.scale > 1 ? "Zoom out" : "Zoom in";
      if (control.title === label) return;
      control.title = label;
      control.setAttribute("aria-label", label);
      fill(control, icon(this.scale > 1 ? "zoomOut" : "zoomIn"));
    });
    return control;
  }

  /** @param {() => void} view Called whenever the scale or the part in view changes. */
  watch(view) {
    this.#views.push(view);
  }

  /**
   * Bring boxes into view, now and when the button zooms in. The scale is the user's, and stays.
   * @param {Box[]} boxes Those that come first count most, if not all fit.
   */
  follow(boxes) {
    this.#followed = boxes;
    const pane = this.#lead;
    if (this.scale === 1 || !pane || !boxes.length) return;
    const view = viewOf(pane);
    const [wanted, slack] = [mostThatFit(boxes, view), 1 / pane.content.offsetWidth];
    const [middle, here] = [middleOf(wanted), middleOf(view)];
    const spare = [view.width - wanted.width, view.height - wanted.height];
    const [x, y] = middle.map((at, axis) => (Math.abs(at - here[axis]) <= spare[axis] / 2 + slack ? here[axis] : at));
    centre(pane, [x, y], matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth");
  }

  /**
   * What was under the fingers stays under them.
   * @param {Pane} pane
   * @param {number} growth
   * @param {Point} from
   * @param {Point} to
   */
  #pinch(pane, growth, from, to) {
    const before = pane.content.getBoundingClientRect();
    this.#resize(Math.max(1, Math.min(this.scale * growth, MOST_BEYOND * this.#readableScale(pane))));
    const { left, top, width } = pane.content.getBoundingClientRect();
    const grown = width / before.width;
    pane.element.scrollBy(left + (from[0] - before.left) * grown - to[0], top + (from[1] - before.top) * grown - to[1]);
    this.#spreadFrom(pane);
  }

  /** To the readable width, at what is followed or else at the top left. */
  zoomIn() {
    const pane = this.#lead;
    if (!pane) return;
    this.#resize(this.#readableScale(pane));
    centre(pane, this.#followed.length ? middleOf(mostThatFit(this.#followed, viewOf(pane))) : [0, 0]);
    this.#spreadFrom(pane);
  }

  /** @param {Pane} pane */
  #readableScale({ content }) {
    return Math.max(LEAST_STEP, (this.#readableWidth * this.scale) / content.offsetWidth);
  }

  /** @param {number} scale */
  #resize(scale) {
    this.scale = scale;
    for (const { element, content } of this.#panes) {
      element.classList.toggle("zoomed", scale > 1);
      content.style.width = `calc(${scale} * var(--fit))`;
    }
    this.#tell();
  }

  /** @param {Pane} moved */
  #spreadFrom(moved) {
    moved.placed = "";
    this.#middle = middleOf(viewOf(moved));
    for (const pane of this.#panes) if (pane !== moved) this.#place(pane);
    this.#tell();
  }

  /** @param {Pane} pane */
  #place(pane) {
    centre(pane, this.#middle);
    pane.placed = scrollOf(pane.element);
  }

  #tell() {
    for (const view of this.#views) view();
  }
}

/** @param {HTMLElement} element */
const scrollOf = ({ scrollLeft, scrollTop }) => `${scrollLeft} ${scrollTop}`;

/** @type {(box: Box) => Point} */
const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/**
 * @param {Pane} pane
 * @returns {Box}
 */
function viewOf({ element, area }) {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  return {
    left: (scrollLeft / scrollWidth - area.left) / area.width,
    top: (scrollTop / scrollHeight - area.top) / area.height,
    width: clientWidth / scrollWidth / area.width,
    height: clientHeight / scrollHeight / area.height,
  };
}

/**
 * @param {Pane} pane
 * @param {Point} middle
 * @param {ScrollBehavior} behavior
 */
function centre({ element, area }, [x, y], behavior = "instant") {
  const left = (area.left + x * area.width) * element.scrollWidth - element.clientWidth / 2;
  const top = (area.top + y * area.height) * element.scrollHeight - element.clientHeight / 2;
  element.scrollTo({ left, top, behavior });
}

/**
 * @param {Box[]} boxes
 * @param {Box} view
 * @returns {Box} Around the first, and each further one that leaves it no larger than the view.
 */
function mostThatFit(boxes, view) {
  return boxes.reduce((kept, box) => {
    const [left, top] = [Math.min(kept.left, box.left), Math.min(kept.top, box.top)];
    const width = Math.max(kept.left + kept.width, box.left + box.width) - left;
    const height = Math.max(kept.top + kept.height, box.top + box.height) - top;
    return width <= view.width && height <= view.height ? { left, top, width, height } : kept;
  });
}
