// Sends actions to Python one message at a time: overlapping reruns can make Streamlit remount
// the board, which drops the focus. An action is repeated until its receipt arrives, and Python
// skips those that it has done.

/** @import { Action, Receipt, Refusal } from "../intervals/grade_types.js" */

const RESEND_MS = 2000;

export class Outbox {
  #sender = `${Date.now()} ${Math.random()}`;
  #count = 0;
  /** @type {{ number: number, action: Action, then: (refusal: Refusal | null) => void }[]} */
  #waiting = [];
  #timer = 0;

  /** @param {(message: object) => void} post @param {AbortSignal} signal */
  constructor(post, signal) {
    this.post = post;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get empty() {
    return this.#waiting.length === 0;
  }

  /** @param {Action} action @param {(refusal: Refusal | null) => void} then */
  send(action, then) {
    this.#waiting.push({ number: ++this.#count, action, then });
    if (this.#waiting.length === 1) this.#flush();
  }

  /** @param {Receipt | null} receipt */
  hear(receipt) {
    if (receipt?.sender !== this.#sender) return;
    const done = this.#waiting.filter(({ number }) => number <= receipt.done);
    if (!done.length) return;
    this.#waiting = this.#waiting.slice(done.length);
    for (const { number, then } of done) then(receipt.refusals[number] ?? null);
    this.#flush();
  }

  #flush() {
    clearTimeout(this.#timer);
    if (this.empty) return;
    const actions = this.#waiting.map(({ number, action }) => ({ number, ...action }));
    this.post({ sender: this.#sender, actions });
    this.#timer = setTimeout(() => this.#flush(), RESEND_MS);
  }
}
