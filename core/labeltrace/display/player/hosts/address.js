// Keeps the address bar on the present view, so that a reload or a bookmark brings it back.

/** @import { Address, Place } from "../common/stage_types.js" */

const ADDRESS_DELAY_MS = 300; // browsers limit how often the address may change

export class AddressBar {
  #timer = 0;
  #path = location.pathname;

  /** @param {Address} address @param {Place} place */
  follow(address, place) {
    this.stop();
    this.#timer = setTimeout(() => {
      const placed = Object.entries(address.placed ? place : {}).map(([name, at]) => [name, String(at)]);
      const entries = address.usual && !placed.length ? [] : [...placed, ...Object.entries(address.query)];
      const query = entries.length ? `?${new URLSearchParams(entries)}` : "";
      if (location.pathname === this.#path && location.search !== query)
        history.replaceState(history.state, "", this.#path + query);
    }, ADDRESS_DELAY_MS);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
