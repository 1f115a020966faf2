// Changes one edge. Python reads and checks what is typed; a refusal leaves it here to mend.

import { button, html, placeBeside, setText } from "../common/dom.js";
import { codeOf, decisionName, pathTo } from "./replay.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { Scene } from "./types.js" */

export class EdgeEditor {
  #edge = { prefix: "", value: 1 };
  /** Whether an edit has been accepted since this was last set back. */
  hasEdited = false;
  /** @type {(() => void) | null} */
  #giveBack = null;

  /** @param {HTMLElement} player @param {Send} send @param {AbortSignal} signal */
  constructor(player, send, signal) {
    this.player = player;
    this.question = html("label", { for: "edge-probability" });
    this.input = html("input", {
      id: "edge-probability",
      type: "text",
      inputmode: "decimal",
      autocomplete: "off",
      maxlength: 40,
    });
    this.refusal = html("p", { class: "refusal", role: "alert" });
    const row = html(
      "div",
      {},
      this.input,
      html("button", { class: "play" }, "Set"),
      button("Cancel", () => this.close(), "Cancel"),
    );
    const hint = html("p", {}, "The other edge of this fork gets the rest.");
    this.element = html(
      "form",
      { class: "popup editor", hidden: "" },
      this.question,
      row,
      this.refusal,
      hint,
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      send({ name: "edge", value: { ...this.#edge, text: this.input.value } }, (refusal) => {
        if (refusal) return setText(this.refusal, refusal.message);
        this.hasEdited = true;
        this.close();
      });
    });
    this.element.addEventListener("keydown", (event) => {
      event.stopPropagation(); // Streamlit would take "r" and "c" for its own shortcuts
      if (event.key === "Escape") this.close();
    });
    document.addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(this.element) || this.#leave(),
      { signal },
    );
  }

  /** @param {Scene} scene @param {number} index The node that the edge leads to. @param {{ x: number, y: number }} anchor
   * @param {(() => void) | null} giveBack Returns the focus to where the keyboard was. */
  open({ nodes, labels }, index, { x, y }, giveBack) {
    this.#giveBack = giveBack;
    const names = pathTo(nodes, index).map((at) => decisionName(labels, nodes[at].depth, nodes[at].value));
    const asked = names.pop();
    this.#edge = { prefix: codeOf(nodes, nodes[index].parent), value: nodes[index].value };
    setText(this.question, `P(${asked}${names.length ? ` | ${names.join(", ")}` : ""})`);
    setText(this.refusal, "");
    this.input.value = this.input.defaultValue = nodes[index].typedEdge ?? "";
    this.element.hidden = false;
    const em = parseFloat(getComputedStyle(this.element).fontSize);
    placeBeside(this.element, this.player, { x, top: y - 1.2 * em, bottom: y + 0.8 * em });
    this.input.focus({ preventScroll: true });
    this.input.select();
  }

  /** A click elsewhere sets what was typed, as in any other field. */
  #leave() {
    const isTyped = !this.element.hidden && this.input.value !== this.input.defaultValue;
    if (isTyped && !this.refusal.textContent) this.element.requestSubmit();
    else this.close();
  }

  close() {
    this.element.hidden = true;
    this.#giveBack?.();
    this.#giveBack = null;
  }
}
