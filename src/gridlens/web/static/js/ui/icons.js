/** Line icons on a 24-unit square. */

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const FINDER = "M4 8V6a2 2 0 0 1 2-2h2M16 4h2a2 2 0 0 1 2 2v2M20 16v2a2 2 0 0 1-2 2h-2M8 20H6a2 2 0 0 1-2-2v-2";
const SQUARE = "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2";
const LENS = "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.3 15.3L20 20";
const EYE = "M2.5 12C5 7.5 8.3 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.8 6.5-9.5 6.5S5 16.5 2.5 12";

const PATHS = {
  alert: `${RING}M12 7.5v5.5M12 16.5h0`,
  back: "M14.5 5l-7 7l7 7",
  camera:
    "M5 7h2.5L9 4.5h6L16.5 7H19a2 2 0 0 1 2 2v8.5a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2M12 9.5a3.4 3.4 0 1 0 0 6.8a3.4 3.4 0 0 0 0-6.8",
  check: `${RING}M8 12.3l2.8 2.8L16 9.5`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M10 8h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2M4 15V6a2 2 0 0 1 2-2h9",
  crop: "M7 3v12a2 2 0 0 0 2 2h12M3 7h12a2 2 0 0 1 2 2v12",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  erase: "M9 5.5h10a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H9L3 12zM11.5 9.5l5 5M16.5 9.5l-5 5",
  eye: `${EYE}M12 9.3a2.7 2.7 0 1 0 0 5.4a2.7 2.7 0 0 0 0-5.4`,
  first: "M6.5 5v14M18 5l-7 7l7 7",
  grid: `${SQUARE}M9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16`,
  hide: `${EYE}M4.5 20l15-16`,
  keys: "M4 6h16a1.5 1.5 0 0 1 1.5 1.5v9A1.5 1.5 0 0 1 20 18H4a1.5 1.5 0 0 1-1.5-1.5v-9A1.5 1.5 0 0 1 4 6M7 10h0M10.3 10h0M13.7 10h0M17 10h0M8 14.3h8",
  lamp: "M9.5 18h5M10.5 21h3M9 15c0-2-3-2.8-3-6.2a6 5.8 0 0 1 12 0c0 3.4-3 4.2-3 6.2z",
  layers: "M12 4l9 5l-9 5l-9-5zM3 14.5l9 5l9-5",
  live: `${FINDER}M7.5 12h9`,
  on: "M9.5 5l7 7l-7 7",
  outward: "M14 4h6v6M20 4l-9 9M18 14v4a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2h4",
  pause: "M8.5 5v14M15.5 5v14",
  pencil: "M4 20l1-4.5L16 4.5a2.4 2.4 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  picture: `${SQUARE}M4 16l4.5-4.5L16 20M13 16l2.5-2.5L20 18M15 9h0`,
  play: "M7.5 4.5v15L19.5 12z",
  plus: `${SQUARE}M12 8.5v7M8.5 12h7`,
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7h0`,
  redo: "M15 5l5 5l-5 5M20 10H9.5a4.7 4.7 0 0 0 0 9.4H13",
  rotate: "M19.5 4v5h-5M19.2 9A7.8 7.8 0 1 0 19.5 14",
  rules: "M4 7h8M16 7h4M4 17h4M12 17h8M14 4.5v5M10 14.5v5",
  share: "M12 15V4M8 7.5L12 3.5l4 4M5 12v6a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6",
  steps: "M3.5 19.5H9v-5h5v-5h5.5v-5",
  swap: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
  target: `${FINDER}M12 9.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5`,
  torch: "M13.5 3L5.5 13.5H11L10.5 21l8-10.5H13z",
  trash: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 12.5h9.4l.8-12.5",
  undo: "M9 5l-5 5l5 5M4 10h10.5a4.7 4.7 0 0 1 0 9.4H11",
  wait: "M12 3a9 9 0 1 0 9 9",
  zoomIn: `${LENS}M7.8 10.5h5.4M10.5 7.8v5.4`,
  zoomOut: `${LENS}M7.8 10.5h5.4`,
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon ${name}-icon`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
