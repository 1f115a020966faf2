// Says that Python is at work and, once that takes long, for how long. Its style sheet shows it.

import { html, setText } from "../common/dom.js";

const LONG_WAIT = "This is a large job. Another choice stops it.";
const QUIET_SECONDS = 2;

export class WorkingNote {
  #timer = 0;
  #seconds = html("span");
  #advice = html("small", {}, LONG_WAIT);
  element = html("p", { class: "working", "aria-hidden": "true" }, "Working…", this.#seconds, this.#advice);

  start() {
    const began = performance.now();
    this.#timer ||= window.setInterval(() => {
      const seconds = Math.round((performance.now() - began) / 1000);
      if (seconds >= QUIET_SECONDS) setText(this.#seconds, ` ${seconds} s`);
    }, 1000);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    setText(this.#seconds, "");
  }

  /** @param {string} text What to say in a long wait, if not the usual. */
  advise(text) {
    setText(this.#advice, text || LONG_WAIT);
  }
}
