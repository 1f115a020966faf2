// Draw a digit with mouse or finger. Python turns the strokes into pixels, and searches.

import { button, clamp, html, svg } from "../common/dom.js";
import { handwritingImage, SegmentDisplay } from "./digits.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { Handwriting, Stroke } from "./types.js" */

/** In hundredths of the pad. Closer points would only lengthen a link. */
const POINT_SPACING = 3;

export class DrawingPad {
  /** @type {Stroke[]} */
  #strokes = [];
  /** The stroke under way, which is one step to undo. */
  #gesture = "";
  /** @type {number | null} */
  #pointer = null;
  /** Only the latest drawing matters, so a new one waits until the last is answered. @type {"idle" | "sent" | "outdated"} */
  #post = "idle";

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.ink = svg("path");
    const invitation = svg("text", { x: 50, y: 53 }, "Draw 0 to 9 here");
    const about = { role: "img", "aria-label": "A pad to draw a digit on, with mouse or finger" };
    this.paper = svg("svg", { viewBox: "0 0 100 100", "data-testid": "pad", ...about }, invitation, this.ink);
    this.reading = html("div", { class: "reading" });
    this.refusal = html("p", { role: "alert" });
    this.clear = button("Clear the drawing", () => this.#change([], ""), "Clear");
    this.element = html("div", { class: "pad" }, this.paper, this.clear, this.refusal, this.reading);
    this.paper.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || this.#pointer !== null) return;
      this.#pointer = event.pointerId;
      this.paper.setPointerCapture(event.pointerId);
      this.#change([...this.#strokes, [this.#pointOf(event)]], `${Date.now()}`);
    });
    this.paper.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#pointer) this.#extend(event);
    });
    this.paper.addEventListener("lostpointercapture", () => (this.#pointer = null));
  }

  /** @param {Handwriting} handwriting @param {string} answer The most probable one. @param {boolean} isFixed */
  show(handwriting, answer, isFixed) {
    this.element.inert = this.clear.hidden = isFixed;
    if (this.#pointer === null && this.#post === "idle") this.#draw(handwriting.strokes ?? []);
    const display = new SegmentDisplay(handwriting, "The most probable segments").show(answer);
    /** @param {SVGElement} picture @param {string} words */
    const figure = (picture, words) => html("figure", {}, picture, html("figcaption", {}, words));
    this.reading.replaceChildren(
      figure(handwritingImage(handwriting), "it sees"),
      figure(display.element, "it reads"),
    );
  }

  /** @param {PointerEvent} event @returns {[number, number]} */
  #pointOf({ clientX, clientY }) {
    const { x, y, width } = this.paper.getBoundingClientRect();
    const onPad = (/** @type {number} */ pixels) => clamp(Math.round((100 * pixels) / width), 0, 100);
    return [onPad(clientX - x), onPad(clientY - y)];
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    const point = this.#pointOf(event);
    const stroke = this.#strokes.at(-1) ?? [];
    const [x, y] = stroke.at(-1) ?? [Infinity, Infinity];
    if (Math.hypot(point[0] - x, point[1] - y) >= POINT_SPACING)
      this.#change([...this.#strokes.slice(0, -1), [...stroke, point]], this.#gesture);
  }

  /** @param {Stroke[]} strokes @param {string} gesture */
  #change(strokes, gesture) {
    this.#gesture = gesture;
    this.#draw(strokes);
    if (this.#post === "idle") this.#sendDrawing();
    else this.#post = "outdated";
  }

  #sendDrawing() {
    this.#post = "sent";
    this.send({ name: "drawn", value: this.#strokes, gesture: this.#gesture }, (refusal) => {
      this.refusal.textContent = refusal?.message ?? "";
      // Not at once: the shell draws no answer while another action waits.
      if (this.#post === "outdated") setTimeout(() => this.#sendDrawing());
      else this.#post = "idle";
    });
  }

  /** @param {Stroke[]} strokes */
  #draw(strokes) {
    this.#strokes = strokes;
    this.ink.setAttribute(
      "d",
      strokes.map((stroke) => (stroke.length ? `M${stroke.join("L")}h0` : "")).join(""),
    );
    this.element.classList.toggle("blank", !strokes.length);
  }
}
