/** The camera's torch, where it has one. It goes out with the camera. */

import { iconButton } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";

export class Torch {
  lit = false;
  button = iconButton("Torch", "torch", () => this.#switch());
  /** @type {MediaStreamTrack | null} */
  #track = null;

  constructor() {
    this.button.hidden = true;
    this.button.setAttribute("aria-pressed", "false");
  }

  get exists() {
    return Boolean(this.#track);
  }

  /** @param {MediaStreamTrack} track One that is playing, as some phones tell of their torch only then. */
  lookFor(track) {
    // The standard has a list of the states that it can take, and Chrome a boolean.
    const { torch } = /** @type {{ torch?: boolean | boolean[] }} */ (track.getCapabilities?.() ?? {});
    this.#track = [torch].flat().includes(true) ? track : null;
    this.button.hidden = !this.#track;
  }

  async #switch() {
    const torch = !this.lit;
    try {
      await this.#track?.applyConstraints({ advanced: [/** @type {MediaTrackConstraintSet} */ ({ torch })] });
      this.lit = torch;
      this.button.setAttribute("aria-pressed", String(torch));
    } catch {
      toast("The torch would not switch. A phone that is hot or nearly flat may refuse.");
    }
  }
}
