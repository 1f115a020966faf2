// What the browser keeps, as texts by key. A key's first word says for how long:
// "work/" until the user or the browser deletes it, "tab/" while the tab lives, and "page/" until a reload.

/** @import { Changes } from "./shell_types.js" */

const OUR_KEYS = "labeltrace:";
const STORAGE_FAULT =
  "This browser's storage is full or blocked, so your latest work will be gone when you close or reload this tab. " +
  "To keep it, export it from My work.";

/** Returns the store for a key. Merely naming a blocked store throws. @param {string} key @returns {Storage | null} */
function storeOf(key) {
  if (key.startsWith("page/")) return null;
  return key.startsWith("work/") ? localStorage : sessionStorage;
}

/** @param {"work/" | "tab/"} lifetime @returns {[string, string][]} */
function storedEntries(lifetime) {
  try {
    const entries = Object.entries(storeOf(lifetime) ?? {}).filter(([key]) =>
      key.startsWith(OUR_KEYS + lifetime),
    );
    return entries.map(([key, text]) => [key.slice(OUR_KEYS.length), text]);
  } catch {
    return [];
  }
}

function isInThirdPartyFrame() {
  try {
    return top?.origin !== origin;
  } catch {
    return true; // another origin's cannot be read
  }
}

export class BrowserStorage {
  isThirdParty = isInThirdPartyFrame();
  /** Whether the browser has promised not to delete the work by itself. */
  isPersistent = false;
  /** @type {Promise<boolean> | undefined} */
  #persisting;

  /** All but work, which another tab may change at any time. */
  #own = new Map(storedEntries("tab/"));
  /** What a store refused. It is tried again with every write. @type {Map<string, string>} */
  #refused = new Map();

  /** The work as `all` last gave it, which is what the pending request holds. @type {Map<string, string>} */
  #workAsRead = new Map();
  #hasForgotten = false;

  get fault() {
    return this.#refused.size ? STORAGE_FAULT : "";
  }

  get hasUnsavedWork() {
    return [...this.#refused.keys()].some((key) => key.startsWith("work/"));
  }

  get hasWork() {
    return storedEntries("work/").length > 0;
  }

  /** Asks the browser for persistent storage, once for a page. Plain HTTP has no way to ask. */
  async requestPersistence() {
    if (this.isThirdParty) return; // a promise made there may end with the visit
    this.#persisting ??= navigator.storage?.persist?.().catch(() => false);
    this.isPersistent = (await this.#persisting) ?? false;
  }

  get all() {
    this.#workAsRead = new Map(storedEntries("work/"));
    return new Map([...this.#workAsRead, ...this.#own, ...this.#refused]);
  }

  /** Returns whether these would overwrite work that another tab changed since `all` was read. @param {Changes} changes */
  conflictsWith(changes) {
    const keys = Object.keys(changes).filter((key) => key.startsWith("work/"));
    const now = new Map(keys.length ? storedEntries("work/") : []);
    return keys.some((key) => now.get(key) !== this.#workAsRead.get(key));
  }

  /** @param {string} key Any but a "work/" key. */
  read(key) {
    return this.#own.get(key);
  }

  /** @param {Changes} changes */
  write(changes) {
    if (this.#hasForgotten) return; // or a reply that is on its way would bring some back
    const entries = Object.entries({ ...Object.fromEntries(this.#refused), ...changes });
    const deletionsFirst = entries.sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
    this.#refused.clear();
    for (const [key, text] of deletionsFirst) {
      if (text === null) this.#own.delete(key);
      else if (!key.startsWith("work/")) this.#own.set(key, text);
      try {
        if (text === null) storeOf(key)?.removeItem(OUR_KEYS + key);
        else storeOf(key)?.setItem(OUR_KEYS + key, text);
      } catch {
        if (text !== null) this.#refused.set(key, text);
      }
    }
  }

  forget() {
    this.write(Object.fromEntries([...this.all.keys()].map((key) => [key, null])));
    this.#hasForgotten = true;
  }

  /** @param {() => void} listener Called when another tab has changed the work. */
  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => (key ?? OUR_KEYS).startsWith(OUR_KEYS) && listener());
  }
}
