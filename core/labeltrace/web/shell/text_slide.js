// The player for a lesson's step of text alone. The prompt holds the text; this gives it the keys and Present.

import { html } from "../common/dom.js";
import { followTheme } from "../common/theme.js";
import { Transport } from "../common/transport.js";

/** @import { Place } from "../common/player_types.js" */

export class TextSlide {
  heading = html("div", { class: "heading" });
  element = html("div", { class: "player text-slide", "data-testid": "player", tabindex: -1 }, this.heading);
  /** @type {Place} */
  place = {};
  #lifetime = new AbortController();
  transport = new Transport(this.element, () => {}, this.#lifetime.signal);

  constructor() {
    this.element.append(this.transport.element);
  }

  goTo() {}

  show() {
    followTheme(this.element);
  }

  destroy() {
    this.#lifetime.abort();
  }
}
