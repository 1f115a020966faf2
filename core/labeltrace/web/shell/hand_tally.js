// A show of hands: a count and a bar for each choice.

import { clamp, html, onceButton } from "../common/dom.js";

/** @import { Send } from "../common/player_types.js" */

const MOST_HANDS = 9999;

export class HandTally {
  element = html("div", { class: "tally", role: "group", "aria-label": "Show of hands", hidden: "" });
  /** @type {HTMLInputElement[]} */
  #boxes = [];
  #question = "";

  /** @param {Send} send @param {HTMLElement} player It gets the keys back after Enter. */
  constructor(send, player) {
    this.opener = onceButton("Count hands", () => this.#open(), "Count hands");
    this.element.addEventListener("input", () => {
      this.#drawBars();
      send({ name: "hands", value: this.#counts });
    });
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key !== "Enter") return;
      const next = this.#boxes[this.#boxes.findIndex((box) => box === target) + 1];
      (next ?? player).focus();
    });
  }

  /** @param {string} question @param {[string, number][]} hands */
  show(question, hands) {
    const choices = JSON.stringify([question, hands.map(([choice]) => choice)]);
    if (choices === this.#question) return; // what is being typed is newer than any reply
    this.#question = choices;
    this.#boxes = hands.map(([, count]) => {
      const box = html("input", { type: "number", min: 0, max: MOST_HANDS, placeholder: "0" });
      box.value = String(count || "");
      return box;
    });
    const labels = hands.map(([choice], at) => html("label", {}, html("span", {}, choice), this.#boxes[at]));
    this.element.replaceChildren(...labels);
    this.element.hidden = !hands.some(([, count]) => count);
    this.opener.hidden = !hands.length || !this.element.hidden;
    this.#drawBars();
  }

  get #counts() {
    return this.#boxes.map((box) => clamp(Math.round(box.valueAsNumber || 0), 0, MOST_HANDS));
  }

  #open() {
    this.element.hidden = false;
    this.opener.hidden = true;
    this.#boxes[0].focus();
  }

  #drawBars() {
    const counts = this.#counts;
    const total = counts.reduce((sum, count) => sum + count, 0) || 1;
    this.#boxes.forEach((box, at) =>
      box.parentElement?.style.setProperty("--share", String(counts[at] / total)),
    );
  }
}
