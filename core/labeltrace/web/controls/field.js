// What every input has: a label, and a place for the reason why its value was refused.

import { html, setText } from "../common/dom.js";

/** @import { OnReply } from "../common/player_types.js" */
/** @import { Control } from "./part_types.js" */

let fieldCount = 0;

export class RefusalLine {
  element = html("p", { class: "notice", role: "alert", hidden: "" });

  /** @type {OnReply} */
  show = (refusal) => {
    setText(this.element, refusal?.message ?? "");
    this.element.hidden = !refusal;
  };
}

export class Field {
  refusal = new RefusalLine();

  /** @param {Control} part @param {HTMLElement} input @param {(Node | string)[]} beside They follow the label. */
  constructor(part, input, ...beside) {
    this.part = part;
    input.id = `field-${++fieldCount}`;
    this.label = html("label", { for: input.id });
    this.element = html(
      "div",
      {},
      html("div", { class: "top" }, this.label, ...beside),
      input,
      this.refusal.element,
    );
  }

  /** @param {Control} part */
  show(part) {
    this.part = part;
    setText(this.label, part.label);
    this.element.className = `field ${part.kind} ${part.look}`;
    this.element.title = part.help;
  }
}
