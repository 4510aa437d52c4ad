/** A pinch: two fingers on a screen, or on a trackpad, which reports it as the wheel with Ctrl. */

/** @import { Point } from "../drawing/lattice.js" */

const WHEEL_PIXELS_TO_DOUBLE = 80;
/** A mouse's notch is worth many of a trackpad's steps. */
const LONGEST_WHEEL_STEP = 25;

/**
 * @param {HTMLElement} element
 * @param {(growth: number, from: Point, to: Point) => void} pinched The points are its middle in the window, before and after.
 */
export function followPinches(element, pinched) {
  /** @type {{ middle: Point, spread: number } | null} */
  let last = null;

  /** @param {TouchEvent} event */
  const onTouch = (event) => {
    const [one, other] = [...event.touches].filter(({ target }) => target instanceof Node && element.contains(target));
    const before = event.type === "touchmove" && last;
    if (!other) {
      last = null;
      return;
    }
    last = {
      middle: [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2],
      spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
    };
    if (event.cancelable) event.preventDefault();
    if (before) pinched(last.spread / before.spread, before.middle, last.middle);
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
    element.addEventListener(type, onTouch, { passive: false });
  }

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const step = Math.max(-LONGEST_WHEEL_STEP, Math.min(LONGEST_WHEEL_STEP, event.deltaY));
    pinched(2 ** (-step / WHEEL_PIXELS_TO_DOUBLE), [event.clientX, event.clientY], [event.clientX, event.clientY]);
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
