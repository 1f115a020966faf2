// Keeps the address on the present view, so that a reload, a bookmark, Back and Forward return to it.

/** @import { Place } from "../common/player_types.js" */
/** @import { Address, Host } from "./shell_types.js" */
/** @import { BrowserStorage } from "./storage.js" */

// Safari allows 100 changes of the address in 30 seconds, and a quick replay makes more.
const QUICK_WRITES = 30;
const WRITE_WINDOW_MS = 30_000;
const SLOW_WRITE_MS = 500;
const LEAVING_KEYS = ["F5", "Alt", "Control", "Meta", "Enter"];

export class AddressBar {
  /** @type {Address | null} */
  #address = null;
  /** @type {Place} */
  #place = {};
  /** The address as we last wrote or read it. */
  #known = "";
  /** @type {number[]} */
  #writeTimes = [];
  #timer = 0;

  /** @param {Host} host @param {BrowserStorage} storage */
  constructor(host, storage) {
    this.host = host;
    this.storage = storage;
    // Before a click on a link, or a key that leaves the page.
    addEventListener("pointerdown", () => this.#flush(), { capture: true });
    addEventListener("keydown", ({ key }) => LEAVING_KEYS.includes(key) && this.#flush(), { capture: true });
  }

  get page() {
    return this.host.routes.here().page;
  }

  /** Whether the user has gone elsewhere, by a link, Back or Forward. */
  get hasMoved() {
    return location.pathname + location.search !== this.#known;
  }

  /** Returns the page and query that the user has gone to, and remembers them as known. */
  arrival() {
    this.#known = location.pathname + location.search;
    this.#address = null;
    return this.host.routes.here();
  }

  /** The present page, with no view named. */
  get bare() {
    return this.host.routes.urlOf(this.page, "");
  }

  /** @param {Address} address @param {Place} place */
  show(address, place) {
    const isOtherPage = address.page !== this.page;
    this.#address = address;
    this.#place = place;
    this.#write(address.is_new);
    if (isOtherPage) this.host.followAddress();
  }

  /** @param {Place} place */
  follow(place) {
    this.#place = place;
    this.#writeTimes = this.#writeTimes.filter((time) => time > Date.now() - WRITE_WINDOW_MS);
    if (this.#writeTimes.length < QUICK_WRITES) this.#write();
    else this.#timer ||= setTimeout(() => this.#write(), SLOW_WRITE_MS);
  }

  /** Brings the present entry of the browser's history up to date, and writes no more. */
  leave() {
    this.#flush();
    this.#address = null;
  }

  #flush() {
    if (this.#timer) this.#write();
  }

  #write(isNewEntry = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#address || this.hasMoved) return;
    const { page, query, step_name, is_remembered } = this.#address;
    const placed = Object.entries(this.#place).map(([name, at]) => [
      name === "step" ? step_name : name,
      String(at),
    ]);
    // A link's `view` comes last, so that one that was cut off is noticed.
    const entries =
      "view" in query ? [...placed, ...Object.entries(query)] : [...Object.entries(query), ...placed];
    const search = String(new URLSearchParams(entries));
    const url = this.host.routes.urlOf(page, search);
    if (is_remembered) this.storage.write({ [`tab/address/${page}`]: search });
    if (url === this.#known) return;
    history[isNewEntry ? "pushState" : "replaceState"]({ isOurs: true }, "", url);
    this.#known = location.pathname + location.search;
    this.#writeTimes.push(Date.now());
  }
}
