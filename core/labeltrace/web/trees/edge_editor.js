// Changes one edge. Python reads and checks what is typed; a refusal leaves it here to mend.

import { button, html, placeBeside, setText } from "../common/dom.js";
import { codeOf, decisionName, nodeWithCode } from "./names.js";
import { pathTo } from "./replay.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { Scene } from "./types.js" */

const LABEL_HINT = "The other edge of this fork gets the rest.";
const WORD_HINT = "Change the word, or its probability. The other words of this fork share the rest.";

export class EdgeEditor {
  /** A new object each time that the editor opens. */
  #edge = { prefix: "", value: /** @type {number | string} */ (1) };
  /** The text that Python last refused, which a click elsewhere does not send again. */
  #refused = /** @type {string | null} */ (null);
  #isPressingTree = false;
  /** Whether an edit has been accepted since this was last set back. */
  hasEdited = false;
  /** @type {(() => void) | null} */
  #restoreFocus = null;

  /** @param {HTMLElement} player @param {Send} send @param {AbortSignal} signal */
  constructor(player, send, signal) {
    this.player = player;
    this.question = html("label", { for: "edge-probability" });
    this.input = html("input", {
      id: "edge-probability",
      type: "text",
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
    this.hint = html("p");
    this.element = html(
      "form",
      { class: "popup editor", hidden: "" },
      this.question,
      row,
      this.refusal,
      this.hint,
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(send);
    });
    this.element.addEventListener("keydown", (event) => {
      event.stopPropagation(); // Streamlit would take "r" and "c" for its own shortcuts
      if (event.key === "Escape") this.close();
    });
    document.addEventListener("pointerdown", (event) => this.#onPress(event), { signal });
    document.addEventListener("pointerup", () => this.#isPressingTree && this.#leave(), { signal });
  }

  /** @param {Send} send */
  #submit(send) {
    const edge = this.#edge;
    const text = this.input.value;
    const asked = this.question.textContent;
    setText(this.refusal, "");
    send({ name: "edge", value: { ...edge, text } }, (refusal) => {
      const hasMovedOn = edge !== this.#edge;
      if (refusal) {
        if (!hasMovedOn) this.#refused = text;
        setText(this.refusal, hasMovedOn ? `${asked} was not set. ${refusal.message}` : refusal.message);
        return;
      }
      this.hasEdited = true;
      if (!hasMovedOn && !this.refusal.textContent) this.close();
    });
  }

  /** Leaves on a press elsewhere. On a tree it waits for the release, or a quick reply would replace the clicked edge. @param {PointerEvent} event */
  #onPress(event) {
    const path = event.composedPath();
    this.#isPressingTree = path.some((each) => each instanceof Element && each.matches(".window"));
    if (!this.#isPressingTree && !path.includes(this.element)) this.#leave();
  }

  /** Shows the edge's number after an accepted edit, which may have changed it too. @param {Scene} scene */
  refresh(scene) {
    if (this.element.hidden || this.input.value !== this.input.defaultValue) return;
    const { prefix, value } = this.#edge;
    const node = scene.nodes[nodeWithCode(scene, `${prefix}${scene.words && prefix ? "/" : ""}${value}`)];
    this.input.value = this.input.defaultValue = node?.typedEdge ?? "";
    this.input.select();
  }

  /** @param {Scene} scene @param {number} index The node that the edge leads to. @param {{ x: number, y: number }} anchor
   * @param {(() => void) | null} restoreFocus Returns the focus to where the keyboard was. */
  open(scene, index, { x, y }, restoreFocus) {
    const { nodes, words } = scene;
    this.#restoreFocus = restoreFocus;
    this.#refused = null;
    const names = pathTo(nodes, index).map((at) => decisionName(scene, nodes[at]));
    const asked = names.pop();
    this.#edge = { prefix: codeOf(scene, nodes[index].parent), value: nodes[index].value };
    const given = words ? [scene.prompt, ...names].join(" ").trim() : names.join(", ");
    setText(this.question, `P(${asked}${given && ` | ${given}`})`);
    setText(this.hint, words ? WORD_HINT : LABEL_HINT);
    this.input.inputMode = words ? "text" : "decimal";
    setText(this.refusal, "");
    this.input.value = this.input.defaultValue = nodes[index].typedEdge ?? "";
    this.element.hidden = false;
    const em = parseFloat(getComputedStyle(this.element).fontSize);
    placeBeside(this.element, this.player, { x, top: y - 1.2 * em, bottom: y + 0.8 * em });
    this.input.focus({ preventScroll: true });
    this.input.select();
  }

  /** Submits what was typed, as leaving any other field does, or else closes. */
  #leave() {
    const isTyped = !this.element.hidden && this.input.value !== this.input.defaultValue;
    if (isTyped && this.input.value !== this.#refused) this.element.requestSubmit();
    else this.close();
  }

  close() {
    this.element.hidden = true;
    this.#restoreFocus?.();
    this.#restoreFocus = null;
  }
}
