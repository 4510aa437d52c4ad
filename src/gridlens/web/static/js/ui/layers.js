/**
 * What lies over a screen and is closed by Back, such as a sheet or an explanation.
 *
 * Each layer has a history entry with the screen's address and its own depth. One that is closed in another way leaves
 * its entry, since going back takes time and would race with whatever comes next. Back then passes over that entry.
 */

/** @type {{ close: () => void, isOpen: () => boolean }[]} */
const layers = [];

/** @returns {{ hash: string, depth: number }} */
const entry = () => ({ hash: location.hash, depth: history.state?.depth ?? 0 });
let current = entry();

/**
 * @param {() => void} close Called if the user goes back.
 * @param {() => boolean} isOpen For a layer that learns only later that it has closed, as a dialog does.
 * @returns {() => void} Call this once the layer has closed, in whatever way. A second call does nothing.
 */
export function openLayer(close, isOpen = () => true) {
  const layer = { close, isOpen };
  layers.push(layer);
  markEntry();
  if (entry().depth < layers.length) history.pushState({ depth: entry().depth + 1 }, "");
  current = entry();
  return () => {
    if (layers.includes(layer)) layers.splice(layers.indexOf(layer), 1);
  };
}

/** An entry with no state is a new one. Any other has been reached by Back, Forward or a reload. */
export const markEntry = () => history.replaceState({ depth: entry().depth }, "");

export const isLayerEntry = () => entry().depth > 0;

addEventListener("popstate", ({ state }) => {
  const left = current;
  current = entry();
  if (!state || current.hash !== left.hash || current.depth >= left.depth) return;
  const closing = layers.splice(current.depth).filter((layer) => layer.isOpen());
  for (const layer of closing.reverse()) layer.close();
  if (!closing.length) history.back();
});
