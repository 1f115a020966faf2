// Asks for text that Python must accept. A refusal leaves the text here to mend.

import { button, html, setText } from "../common/dom.js";

/** @import { Send } from "../common/player_types.js" */

export class TextDialog {
  #action = "";

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.question = html("label", { for: "dialog-text" });
    this.text = html("textarea", { id: "dialog-text", spellcheck: "false", wrap: "off" });
    this.refusal = html("p", { class: "refusal", role: "alert" });
    this.rescale = button(
      "Rescale each row to sum to 1",
      () => this.#submit(true),
      "Rescale each row to sum to 1",
    );
    const apply = button("Apply", () => this.#submit(false), "Apply");
    apply.className = "play";
    const buttons = html(
      "div",
      {},
      apply,
      this.rescale,
      button("Cancel", () => this.element.close(), "Cancel"),
    );
    this.element = html("dialog", { class: "popup dialog" }, this.question, this.text, this.refusal, buttons);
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
    this.text.value = text;
    this.text.rows = rows;
    this.element.showModal();
  }

  /** @param {boolean} rescale */
  #submit(rescale) {
    this.send({ name: this.#action, value: { text: this.text.value, rescale } }, (refusal) => {
      if (!refusal) return this.element.close();
      setText(this.refusal, refusal.message);
      this.rescale.hidden = !refusal.rescalable;
    });
  }
}
