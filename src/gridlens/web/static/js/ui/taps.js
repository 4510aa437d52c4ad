/** The second half of a double tap must not land on what the first half put under the finger. */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

/** @type {PointerEvent | null} */
let lastRelease = null;
let changed = false;
let ignoring = false;

/** Call this when other controls take the place of those that the user may just have tapped. */
export function ignoreSecondTap() {
  changed = true;
}

/** @param {PointerEvent} press */
const followsLastTap = ({ timeStamp, clientX, clientY }) =>
  lastRelease !== null &&
  timeStamp - lastRelease.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(clientX - lastRelease.clientX, clientY - lastRelease.clientY) < DOUBLE_TAP_PIXELS;

/** @param {MouseEvent} event */
function screen(event) {
  if (event instanceof PointerEvent && event.type === "pointerdown") {
    ignoring = changed && followsLastTap(event);
    changed = ignoring;
  }
  if (event instanceof PointerEvent && event.type === "pointerup") lastRelease = event;
  // The system counts a mouse's clicks, and a key's have no count.
  const byFinger = lastRelease?.pointerType !== "mouse" && (event.type !== "click" || event.detail > 0);
  if (ignoring && (byFinger || event.detail > 1)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup", "click"])) addEventListener(type, screen, true);
