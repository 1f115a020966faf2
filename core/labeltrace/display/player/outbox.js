// Streamlit keeps only the last value that a component sent before a rerun. So every action is
// sent again until its receipt arrives, and Python skips those that it has done.

/** @import { Action, Receipt, Refusal } from "./grade_types.js" */

export class Outbox {
  #sender = `${Date.now()} ${Math.random()}`;
  #count = 0;
  /** @type {{ number: number, action: Action, then: (refusal: Refusal | null) => void }[]} */
  #waiting = [];

  /** @param {(message: object) => void} post */
  constructor(post) {
    this.post = post;
  }

  get empty() {
    return this.#waiting.length === 0;
  }

  /** @param {Action} action @param {(refusal: Refusal | null) => void} then */
  send(action, then) {
    this.#waiting.push({ number: ++this.#count, action, then });
    this.post({
      sender: this.#sender,
      actions: this.#waiting.map(({ number, action }) => ({ number, ...action })),
    });
  }

  /** @param {Receipt | null} receipt */
  hear(receipt) {
    if (receipt?.sender !== this.#sender) return;
    const done = this.#waiting.filter(({ number }) => number <= receipt.done);
    this.#waiting = this.#waiting.slice(done.length);
    for (const { number, then } of done) then(receipt.refusals[number] ?? null);
  }
}
