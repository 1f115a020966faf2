// Reads to screen readers what the trees show. Several panels that each spoke would drown each other.

import { html, setText } from "./dom.js";

const QUIET_MS = 250; // so that holding a key, or fast play, says only where it ends

export class Announcer {
  element = html("p", { class: "spoken", "aria-live": "polite", "data-testid": "announcer" });
  #timer = 0;

  /** @param {() => string} words */
  say(words) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(this.element, words()), QUIET_MS);
  }
}
