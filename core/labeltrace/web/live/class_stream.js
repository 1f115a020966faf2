// A phone's connection to its class. It reconnects by itself, and lets go while the page is hidden.

/** @import { Place } from "../common/player_types.js" */
/** @import { PhoneView } from "./live_types.js" */

/**
 * @typedef {object} StreamListener
 * @property {(view: PhoneView | null, place: Place, isFirst: boolean) => void} onState No view means the same one.
 * @property {(text: string) => void} onTrouble
 * @property {() => void} onEnd
 */

const RETRY_MS = 1500;
/** The server says something every ten seconds. */
const LONGEST_SILENCE_MS = 25_000;

/** @param {string} packed JSON, gzipped and in base 64. @returns {Promise<PhoneView>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class ClassStream {
  #connection = new AbortController();
  #timer = 0;
  #isOver = false;

  /** @param {URL} url @param {StreamListener} listener */
  constructor(url, listener) {
    this.url = url;
    this.listener = listener;
    document.addEventListener("visibilitychange", () => void this.connect());
    addEventListener("online", () => void this.connect());
  }

  async connect() {
    clearTimeout(this.#timer);
    this.#connection.abort();
    if (document.hidden || this.#isOver) return;
    const { signal } = (this.#connection = new AbortController());
    this.#reconnectIn(LONGEST_SILENCE_MS);
    const trouble = await this.#read(signal).catch(() => "");
    if (signal.aborted) return;
    if (this.#isOver) return this.listener.onEnd();
    this.listener.onTrouble(trouble || "Connecting again…");
    this.#reconnectIn(RETRY_MS * (0.5 + Math.random())); // not all phones at once
  }

  /** Reads until the stream ends. Returns the server's reason, if it refused. @param {AbortSignal} signal */
  async #read(signal) {
    // EventSource would not tell a wrong code from a lost connection.
    const response = await fetch(this.url, { signal });
    if (!response.ok || !response.body) return [404, 429].includes(response.status) ? response.text() : "";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    let isFirst = true;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      this.#reconnectIn(LONGEST_SILENCE_MS);
      const events = (unread + chunk.value).split("\n\n");
      unread = events.pop() ?? "";
      for (const event of events) {
        const { view, place, is_over } = JSON.parse(event.slice("data:".length));
        this.#isOver = Boolean(is_over);
        if (is_over) return "";
        const unpacked = view ? await unpack(view) : null;
        if (signal.aborted) return "";
        // In a task of its own, so that a fault in drawing is not taken for a lost connection.
        queueMicrotask(this.listener.onState.bind(null, unpacked, place, isFirst));
        isFirst = false;
      }
    }
    return "";
  }

  /** @param {number} delay */
  #reconnectIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), delay);
  }
}
