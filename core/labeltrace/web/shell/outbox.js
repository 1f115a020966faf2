// Sends actions to Python, and keeps each until it is answered: through a lost connection, a restart
// of the server, or a reload. Python changes nothing by itself, so a request can safely be repeated.

/** @import { Action, OnReply } from "../common/player_types.js" */
/** @import { Changes, Request } from "./shell_types.js" */
/** @import { BrowserStorage } from "./storage.js" */

/** After this long, a new action cuts in on a slow request. */
const PATIENCE_MS = 500;
const OUTBOX_KEY = "tab/outbox";
const LONGEST_KEPT_OUTBOX = 100_000;

/** An action that awaits its reply. @typedef {{ action: Action, onReply: OnReply, survivesReload: boolean }} Queued */
/** A request's id, how many actions it held, and the storage that it described. @typedef {{ id: string, count: number, storage: Map<string, string> }} Sent */

/** @param {Map<string, string>} before @param {Map<string, string>} after @returns {Changes} */
function changesBetween(before, after) {
  const changed = [...before.keys(), ...after.keys()].filter((key) => before.get(key) !== after.get(key));
  return Object.fromEntries(changed.map((key) => [key, after.get(key) ?? null]));
}

export class Outbox {
  /** @type {Queued[]} */
  #queue = [];
  /** @type {Sent | null} */
  #pending = null;
  /** The last request that was answered. The host has a copy of its storage. @type {Sent | null} */
  #answered = null;
  #count = 0;
  #timer = 0;

  /** @param {BrowserStorage} storage @param {(request: Pick<Request, "id" | "actions" | "storage">) => void} post */
  constructor(storage, post) {
    this.storage = storage;
    this.post = post;
  }

  get isEmpty() {
    return this.#queue.length === 0;
  }

  /** The actions that were unanswered when the page was reloaded. @returns {Action[]} */
  get leftOver() {
    return JSON.parse(this.storage.read(OUTBOX_KEY) ?? "[]");
  }

  /** @param {Queued} queued @param {"at once" | "soon" | "in turn"} urgency */
  add(queued, urgency) {
    this.#queue.push(queued);
    this.#save();
    if (!this.#pending || urgency === "at once") this.flush();
    else if (urgency === "soon") this.#timer ||= setTimeout(() => this.flush(), PATIENCE_MS);
  }

  /** @param {string} id */
  awaits(id) {
    return id === this.#pending?.id;
  }

  /** Removes and returns the pending request's actions. Call `flush` once its writes are stored. */
  takeAnswered() {
    const answered = this.#queue.splice(0, this.#pending?.count);
    this.#answered = this.#pending;
    this.#pending = null;
    this.#save();
    return answered;
  }

  /** Sends the request again with all of the storage, for a host that has lost its copy. */
  resendWhole() {
    this.#answered = null;
    this.flush();
  }

  /** Sends all queued actions as one request, which replaces the pending one. */
  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.isEmpty) return;
    const storage = this.storage.all;
    storage.delete(OUTBOX_KEY);
    const id = `${Date.now()} ${++this.#count}`;
    const actions = this.#queue.map(({ action }) => action);
    this.#pending = { id, count: actions.length, storage };
    const changes = changesBetween(this.#answered?.storage ?? new Map(), storage);
    this.post({ id, actions, storage: { since: this.#answered?.id ?? null, changes } });
  }

  #save() {
    const actions = this.#queue.filter(({ survivesReload }) => survivesReload).map(({ action }) => action);
    const text = JSON.stringify(actions);
    this.storage.write({ [OUTBOX_KEY]: actions.length && text.length < LONGEST_KEPT_OUTBOX ? text : null });
  }
}
