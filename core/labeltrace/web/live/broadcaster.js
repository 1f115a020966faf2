// Keeps the server supplied with the lecturer's view. It goes on doing so, and that is how a class
// outlasts a restart of the server.

/** @import { Place } from "../common/player_types.js" */
/** @import { Broadcast, ClassCounts } from "../shell/shell_types.js" */

const REPEAT_MS = 600;
const SHORTEST_GAP_MS = 40;

export class Broadcaster {
  /** @type {{ broadcast: Broadcast, place: Place } | null} */
  #latest = null;
  /** The id of the view that the server has. */
  #delivered = "";
  #isSending = false;
  #hasNews = false;
  #timer = 0;

  /** @param {(route: string, body: string) => Promise<Response>} post @param {(counts: ClassCounts) => void} onCounts */
  constructor(post, onCounts) {
    this.post = post;
    this.onCounts = onCounts;
  }

  /** @param {Broadcast | null} broadcast Null once the class has ended. @param {Place} place */
  show(broadcast, place) {
    this.#latest = broadcast && { broadcast, place };
    this.#hasNews = true;
    if (!this.#isSending) void this.#send();
  }

  async #send() {
    clearTimeout(this.#timer);
    if (!this.#latest) return;
    this.#isSending = true;
    this.#hasNews = false;
    const gap = new Promise((resolve) => setTimeout(resolve, SHORTEST_GAP_MS));
    const counts = await this.#deliver(this.#latest).catch(() => ({ fault: "The server does not answer." }));
    if (!this.#hasNews) this.onCounts(counts); // or they would be those of an earlier vote
    await gap;
    this.#isSending = false;
    this.#timer = setTimeout(() => this.#send(), this.#hasNews ? 0 : REPEAT_MS);
  }

  /** @param {{ broadcast: Broadcast, place: Place }} latest @returns {Promise<ClassCounts>} */
  async #deliver({ broadcast: { secret, view, view_id, ballot }, place }) {
    const isNew = view_id !== this.#delivered;
    const update = { secret, view_id, view: isNew ? view : null, place, ballot, is_hidden: document.hidden };
    const response = await this.post("live/update", JSON.stringify(update));
    if (!response.ok) return { fault: await response.text() };
    const counts = await response.json();
    this.#delivered = counts.needs_view ? "" : view_id;
    this.#hasNews ||= counts.needs_view;
    return counts;
  }
}
