// What floats over a page: a dialog, a message, and the sign that Python is at work.

import { button, html, setText } from "../common/dom.js";
import { PartList } from "../controls/part_list.js";

/** @import { OnChange } from "../controls/part_types.js" */
/** @import { DialogView } from "./shell_types.js" */

export class Dialog {
  /** @param {OnChange} onChange @param {() => void} onClose */
  constructor(onChange, onClose) {
    this.title = html("h2", { id: "dialog-title" });
    this.parts = new PartList(onChange);
    const close = button("Close", () => this.element.close(), "✕");
    const attributes = { class: "sheet", "aria-labelledby": "dialog-title", closedby: "any" };
    this.element = html("dialog", attributes, html("header", {}, this.title, close), this.parts.element);
    this.element.addEventListener("close", () => {
      if (this.element.open) return; // it has been opened again since
      this.parts.show([]);
      onClose();
    });
  }

  /** @param {DialogView | null} view */
  show(view) {
    if (!view) return this.element.close();
    setText(this.title, view.title);
    this.parts.show(view.parts);
    if (!this.element.open) this.element.showModal();
  }
}

export class Message {
  /** @param {string} name @param {HTMLButtonElement[]} buttons They come before Close. */
  constructor(name, ...buttons) {
    this.text = html("p", { role: "alert" });
    const close = button("Close", () => this.show(""), "Close");
    this.element = html(
      "div",
      { class: "message", "data-testid": name, hidden: "" },
      this.text,
      ...buttons,
      close,
    );
  }

  /** @param {string} text Nothing hides it. */
  show(text) {
    setText(this.text, text);
    this.element.hidden = !text;
  }
}
