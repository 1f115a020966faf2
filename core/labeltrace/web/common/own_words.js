// The text of an example, above its picture.

import { html, setText } from "./dom.js";

export class OwnWords {
  element = html("q", { class: "own-words", "data-testid": "own-words" });

  /** @param {string} text */
  show(text) {
    setText(this.element, text);
    this.element.title = text;
    this.element.hidden = !text;
  }
}
