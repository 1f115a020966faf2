// Sends actions to Python, and keeps each until it is answered: through a lost connection, a restart
// of the server, or a reload. Python changes nothing by itself, so a request can safely be repeated.

/** @import { Action, Then } from "../common/player_types.js" */
/** @import { Changes, Request } from "./shell_types.js" */
/** @import { BrowserStorage } from "./storage.js" */

/** After this long, a new action cuts in on a slow request. */
const PATIENCE_MS = 500;
const OUTBOX_KEY = "tab/outbox";
const LONGEST_KEPT_OUTBOX = 100_000;

/** @typedef {{ action: Action, then: Then, isKept: boolean }} Letter */

export class Outbox {
  /** @type {Letter[]} */
  #letters = [];
  /** @type {{ id: string, count: number, storage: Map<string, string> } | null} */
  #flight = null;
  /** The storage as of the last answered request. @type {Map<string, string> | null} */
  #told = null;
  /** Keys that unanswered requests have changed since. @type {Set<string>} */
  #retold = new Set();
  #count = 0;
  #timer = 0;

  /** @param {BrowserStorage} storage @param {(request: Pick<Request, "id" | "actions" | "storage">) => void} post */
  constructor(storage, post) {
    this.storage = storage;
    this.post = post;
  }

  get isEmpty() {
    return this.#letters.length === 0;
  }

  /** What the page before a reload was still waiting for. @returns {Action[]} */
  get leftOver() {
    return JSON.parse(this.storage.read(OUTBOX_KEY) ?? "[]");
  }

  /** @param {Letter} letter @param {"at once" | "soon" | "in turn"} urgency */
  add(letter, urgency) {
    this.#letters.push(letter);
    this.#keep();
    if (!this.#flight || urgency === "at once") this.flush();
    else if (urgency === "soon") this.#timer ||= setTimeout(() => this.flush(), PATIENCE_MS);
  }

  /** @param {string} id */
  awaits(id) {
    return id === this.#flight?.id;
  }

  /** The letters that the awaited request held. Call `flush` once its writes are stored. */
  takeAnswered() {
    const answered = this.#letters.splice(0, this.#flight?.count);
    [this.#told, this.#flight] = [this.#flight?.storage ?? null, null];
    this.#retold.clear();
    this.#keep();
    return answered;
  }

  /** For a host that has lost its copy of the storage. */
  resendWhole() {
    this.#told = null;
    this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.isEmpty) return;
    const entries = this.storage.all;
    entries.delete(OUTBOX_KEY);
    const [id, actions] = [`${Date.now()} ${++this.#count}`, this.#letters.map(({ action }) => action)];
    this.#flight = { id, count: actions.length, storage: entries };
    this.post({ id, actions, storage: { is_whole: !this.#told, changes: this.#changes(entries) } });
  }

  /** @param {Map<string, string>} storage @returns {Changes} */
  #changes(storage) {
    for (const key of [...storage.keys(), ...(this.#told?.keys() ?? [])])
      if (storage.get(key) !== this.#told?.get(key)) this.#retold.add(key);
    return Object.fromEntries([...this.#retold].map((key) => [key, storage.get(key) ?? null]));
  }

  #keep() {
    const actions = this.#letters.filter(({ isKept }) => isKept).map(({ action }) => action);
    const text = JSON.stringify(actions);
    this.storage.write({ [OUTBOX_KEY]: actions.length && text.length < LONGEST_KEPT_OUTBOX ? text : null });
  }
}
