// A phone's buttons for a vote. It keeps its answer, and sends it until the server has it.

import { button, html, setText } from "../common/dom.js";

/** @import { OwnVote, PhoneView } from "./live_types.js" */

const RETRY_MS = 1000;

/** Returns what is stored under a key, having stored `fresh` if nothing was. @param {string} key @param {string} fresh */
function stored(key, fresh) {
  try {
    return String((localStorage[key] ??= fresh));
  } catch {
    return fresh; // storage is blocked
  }
}

export class Ballot {
  /** @type {PhoneView["poll"]} */
  #poll = null;
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  #status = "";
  /** The last vote that the server took. @type {OwnVote | null} */
  #counted = null;
  #isSending = false;
  #timer = 0;

  /** @param {string} code @param {URL} url @param {string} freshToken */
  constructor(code, url, freshToken) {
    this.code = code;
    this.url = url;
    // All tabs of a browser are one phone, with one vote.
    this.phone = stored("labeltrace-phone", freshToken);
    /** @type {OwnVote | null} */
    this.vote = JSON.parse(stored("labeltrace-vote", "null"));
    this.rows = html("div", { class: "rows" });
    this.note = html("p", { role: "status", "data-testid": "vote-status" });
    this.element = html("div", { class: "ballot", hidden: "" }, this.rows, this.note);
  }

  /** @param {PhoneView["poll"]} poll */
  show(poll) {
    const before = this.#poll;
    this.#poll = poll;
    this.element.hidden = !poll;
    if (!poll) return;
    if (!poll.is_open && this.#status && this.#counted && this.#counted.ballot === this.vote?.ballot) {
      this.vote = this.#counted; // a change came too late
      this.#status = "";
    }
    if (poll.key !== before?.key) this.#build(poll);
    if (poll.is_open && poll.ballot !== before?.ballot) this.resend();
    this.#draw();
  }

  /** Sends the vote again, as to a server that has restarted. */
  resend() {
    if (this.#answers.length) void this.#send();
  }

  /** Takes a tap on a node as a vote. @param {string} prefix */
  tap(prefix) {
    const choice = this.#poll?.taps[prefix];
    if (choice !== undefined) this.#choose(0, choice);
  }

  /** This phone's answers to the present question. A second vote starts blank, but ratings stay. */
  get #answers() {
    const { vote } = this;
    const poll = this.#poll;
    if (!poll || vote?.key !== `${this.code} ${poll.key}`) return [];
    const isEarlierVote = poll.is_open && !poll.things.length && vote.ballot !== poll.ballot;
    return isEarlierVote ? [] : vote.answers;
  }

  /** @param {NonNullable<PhoneView["poll"]>} poll */
  #build({ choices, things }) {
    const names = things.length ? things : [""];
    this.#buttons = names.map((thing, row) =>
      choices.map((choice, at) => {
        const element = button(thing ? `${thing}: ${choice}` : choice, () => this.#choose(row, at), choice);
        element.dataset.testid = "vote";
        return element;
      }),
    );
    this.rows.classList.toggle("ratings", things.length > 0);
    this.rows.replaceChildren(
      ...names.map((thing, row) => html("div", {}, thing ? html("b", {}, thing) : "", ...this.#buttons[row])),
    );
  }

  /** @param {number} row @param {number} choice */
  #choose(row, choice) {
    const poll = this.#poll;
    if (!poll?.is_open) return;
    const earlier = this.#answers;
    const answers = this.#buttons.map((_, at) => (at === row ? choice : (earlier[at] ?? null)));
    this.vote = { key: `${this.code} ${poll.key}`, ballot: poll.ballot, answers };
    try {
      localStorage["labeltrace-vote"] = JSON.stringify(this.vote);
    } catch {
      // It is then forgotten at a reload, though it still counts.
    }
    void this.#send();
  }

  /** Sends one vote at a time, so that the last one counts. @returns {Promise<void>} */
  async #send() {
    clearTimeout(this.#timer);
    const poll = this.#poll;
    const answers = this.#answers;
    if (!poll?.is_open || !answers.length) return;
    this.#status = answers.includes(null) ? "Rate them all, and your ratings count." : "Sending…";
    this.#draw();
    if (this.#isSending || answers.includes(null)) return;
    this.#isSending = true;
    const sent = this.vote;
    const body = JSON.stringify({ code: this.code, phone: this.phone, ballot: poll.ballot, answers });
    const options = { method: "POST", body, signal: AbortSignal.timeout(5 * RETRY_MS) };
    const response = await fetch(this.url, options).catch(() => null);
    const refusal = response?.status === 429 ? await response.text() : "Not sent yet. Trying again…";
    this.#isSending = false;
    if (response?.ok) this.#counted = sent;
    if (!this.#poll?.is_open) {
      if (response?.ok && sent === this.vote) this.#status = "";
      return this.show(this.#poll);
    }
    if (answers !== this.#answers || poll.ballot !== this.#poll?.ballot) return this.#send();
    this.#status = response?.ok ? "" : refusal;
    if (!response?.ok) this.#timer = setTimeout(() => this.#send(), RETRY_MS);
    this.#draw();
  }

  #draw() {
    const poll = this.#poll;
    if (!poll) return;
    const answers = this.#answers;
    this.#buttons.forEach((buttons, row) =>
      buttons.forEach((each, at) => {
        const [first, last] = poll.intervals[row] ?? [0, -1];
        each.disabled = !poll.is_open;
        each.ariaPressed = String(answers[row] === at);
        each.classList.toggle("right", poll.right.includes(at));
        each.classList.toggle("inside", first <= at && at <= last);
      }),
    );
    setText(this.note, this.#sentence(poll, answers));
  }

  /** @param {NonNullable<PhoneView["poll"]>} poll @param {OwnVote["answers"]} answers */
  #sentence({ is_open, right, intervals, things, taps }, answers) {
    if (!answers.length) {
      if (!is_open) return "The vote has closed.";
      return things.length ? "" : Object.keys(taps).length ? "Tap a node, or choose here." : "Choose one.";
    }
    if (this.#status) return is_open ? this.#status : "The vote closed before yours arrived.";
    if (intervals.length) {
      const isOutside = (/** @type {number} */ row) =>
        Number(answers[row]) < intervals[row][0] || Number(answers[row]) > intervals[row][1];
      const outside = things.filter((_, row) => isOutside(row));
      if (!outside.length) return "All your grades are inside the class's intervals.";
      return `Your grade is outside the class's interval for: ${outside.join(", ")}.`;
    }
    if (is_open) return "Your vote is in. You can still change it.";
    if (!right.length) return "The vote has closed. Yours was counted.";
    return right.includes(Number(answers[0])) ? "You had it." : "Not this time.";
  }
}
