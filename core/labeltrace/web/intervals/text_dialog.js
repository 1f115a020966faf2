// Asks for text that Python must accept. A refusal leaves the text here to mend.

import { button, html, setText } from "../common/dom.js";

/** @import { Send } from "../common/player_types.js" */

/** What Python would guess about a table: the field, its name, and the answers with their values. */
const GUESSES = /** @type {const} */ ([
  ["header", "First line", { "names the grades": true, "holds numbers": false }],
  ["named", "First column", { "names the labels": true, "holds numbers": false }],
  ["decimal", "Decimal mark", { point: ".", comma: "," }],
]);

export class TextDialog {
  #action = "";
  #guesses = GUESSES.map(([field, name, answers]) => {
    const options = Object.entries({ "work it out": null, ...answers }).map(([words, value]) =>
      html("option", { value: JSON.stringify(value) }, words),
    );
    return { field, name, box: html("select", { "aria-label": name }, ...options) };
  });
  /** The last table that was accepted: as it was entered, and as the board then wrote it. */
  #accepted = { text: "", choices: /** @type {string[]} */ ([]), written: "" };

  /** @param {Send} send @param {() => string} writtenTable */
  constructor(send, writtenTable) {
    this.writtenTable = writtenTable;
    this.send = send;
    this.question = html("label", { for: "dialog-text" });
    this.text = html("textarea", { id: "dialog-text", spellcheck: "false", wrap: "off" });
    this.refusal = html("p", { class: "refusal", role: "alert" });
    const rescale = "Rescale each row to sum to 1";
    this.rescale = button(rescale, () => this.#submit(true), rescale);
    const apply = button("Apply", () => this.#submit(false), "Apply");
    apply.className = "play";
    const cancel = button("Cancel", () => this.element.close(), "Cancel");
    const buttons = html("div", {}, apply, this.rescale, cancel);
    this.choices = html(
      "p",
      { class: "guesses" },
      ...this.#guesses.map(({ name, box }) => html("label", {}, name, box)),
    );
    this.element = html(
      "dialog",
      { class: "popup dialog" },
      this.question,
      this.text,
      this.choices,
      this.refusal,
      buttons,
    );
    this.element.addEventListener("keydown", (event) => {
      event.stopPropagation(); // Streamlit would take "r" and "c" for its own shortcuts
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey || this.text.rows === 1)) {
        event.preventDefault();
        this.#submit(false);
      }
    });
  }

  /** @param {string} action @param {string} question @param {string} text @param {number} rows */
  open(action, question, text, rows) {
    this.#action = action;
    setText(this.question, question);
    setText(this.refusal, "");
    this.rescale.hidden = true;
    this.choices.hidden = action !== "table";
    // A table that was just pasted comes back as it was entered, to be read differently.
    const entered = action === "table" && text === this.#accepted.written ? this.#accepted : null;
    this.#guesses.forEach(({ box }, at) => (box.value = entered?.choices[at] ?? "null"));
    this.text.value = entered?.text ?? text;
    this.text.rows = rows;
    this.element.showModal();
  }

  /** @param {boolean} rescale */
  #submit(rescale) {
    const entered = { text: this.text.value, choices: this.#guesses.map(({ box }) => box.value) };
    const given = Object.fromEntries(this.#guesses.map(({ field, box }) => [field, JSON.parse(box.value)]));
    this.send({ name: this.#action, value: { text: entered.text, rescale, ...given } }, (refusal) => {
      if (!refusal) {
        // The new board is drawn after this answer.
        if (this.#action === "table")
          setTimeout(() => (this.#accepted = { ...entered, written: this.writtenTable() }));
        return this.element.close();
      }
      setText(this.refusal, refusal.message);
      this.rescale.hidden = !refusal.rescalable;
    });
  }
}
