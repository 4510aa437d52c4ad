/** The system's file chooser and camera. */

import { h } from "./dom.js";

/**
 * @param {boolean} camera Whether a phone should go straight to taking a photo.
 * @param {(file: File) => void} picked
 */
export function pickFile(camera, picked) {
  document.querySelector("body > input[type=file]")?.remove();
  const onchange = () => input.files?.[0] && picked(input.files[0]);
  const input = h("input", { type: "file", hidden: true, onchange });
  if (camera) Object.assign(input, { accept: "image/*" }).setAttribute("capture", "environment");
  // Safari forgets an input that is not in the page.
  document.body.append(input);
  input.click();
}
