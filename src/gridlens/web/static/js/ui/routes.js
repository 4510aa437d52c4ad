/** The address of each screen. All lie in the fragment, which a browser never sends. */

import { isLayerEntry } from "./layers.js";

export const routes = {
  live: "#live",
  game: (/** @type {string} */ id, withHint = false) => `#game/${id}${withHint ? "/hint" : ""}`,
  /** @type {(id: string, ...methods: string[]) => string} */
  watch: (id, ...methods) => ["#watch", id, ...methods].join("/"),
  choose: (/** @type {string} */ source) => `#choose/${source}`,
  /** @type {(source: string, record: number, puzzle?: number) => string} */
  frame: (source, record, puzzle = 0) => `#frame/${source}/${record}/${puzzle}`,
};

/**
 * @param {string} route
 * @param {boolean} replace Whether Back should skip the screen that is being left.
 */
export function go(route, replace = false) {
  if (route === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (replace || isLayerEntry()) {
    // WebKit would hand the state on to the new screen, whose first sheet would then get no entry for Back to leave.
    history.replaceState(null, "");
    location.replace(route);
  } else location.assign(route);
}
