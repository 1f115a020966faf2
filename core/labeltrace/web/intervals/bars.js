// One label's posterior as bars that can be dragged, or moved with the keyboard.

import { clamp, html, setAttributes, setText } from "../common/dom.js";

/** @import { Price } from "./grade_types.js" */

/** @type {Record<string, number | undefined>} */
const BAR_KEY_STEPS = { ArrowUp: 0.01, ArrowDown: -0.01 };

/** Returns the row with one bar changed: a preview of what Python will do. @param {number[]} row @param {number} grade @param {number} value */
function withBar(row, grade, value) {
  const others = row.reduce((sum, p, at) => sum + (at === grade ? 0 : p), 0);
  return row.map((p, at) =>
    at === grade ? value : (1 - value) * (others ? p / others : 1 / (row.length - 1)),
  );
}

export class Bars {
  fixed = false;
  /** @type {number[]} */
  #row = [];
  /** The probability at the top of the plot. */
  #top = 1;
  /** @type {{ grade: number, y: number, from: number[], perPixel: number } | null} */
  #drag = null;
  /** @type {{ name: string, grade: number, from: number[] } | null} */
  #typing = null;

  /**
   * @param {number} count
   * @param {(grade: number, value: number, gesture?: string) => void} commit
   * @param {(grade: number, value: number) => void} preview
   */
  constructor(count, commit, preview) {
    this.commit = commit;
    this.preview = preview;
    this.bars = Array.from({ length: count }, (_, grade) => this.#bar(grade));
    this.priceLine = html("div", { class: "price" }, html("span"));
    this.element = html("div", { class: "plot" }, ...this.bars, this.priceLine);
  }

  /** @param {number[]} row @param {number} top @param {string[]} names What each bar is called. */
  show(row, top, names) {
    if (this.#drag) return;
    this.#top = top;
    this.bars.forEach((bar, grade) => {
      if (bar.ariaLabel !== names[grade]) bar.setAttribute("aria-label", names[grade]);
    });
    if (this.#typing && Math.abs(row[this.#typing.grade] - this.#row[this.#typing.grade]) > 1e-9)
      this.#typing = null;
    this.#draw(row);
  }

  /** @param {Price | null} price @param {number | undefined} valley */
  mark(price, valley) {
    this.priceLine.hidden = !price;
    this.element.style.setProperty("--price", String(price?.value ?? 0));
    if (price) setText(this.priceLine.children[0], `price ${price.text}`);
    this.bars.forEach((bar, grade) => bar.classList.toggle("valley", grade === valley));
  }

  /** @param {number[]} row */
  #draw(row) {
    const top = Math.max(this.#top, ...row);
    this.element.style.setProperty("--top", String(top));
    row.forEach((p, grade) => {
      this.bars[grade].classList.toggle("tall", p > 0.8 * top); // its number goes inside
      if (p === this.#row[grade]) return;
      const bar = this.bars[grade];
      bar.style.setProperty("--p", String(p));
      bar.setAttribute("aria-valuenow", String(Number(p.toFixed(4))));
      setText(bar.children[0].children[0], (p + 1e-12).toFixed(2).replace(/^0/, row.length > 7 ? "" : "0"));
    });
    this.#row = row;
  }

  /** @param {number} grade */
  #bar(grade) {
    const bar = html(
      "div",
      { class: "bar", role: "slider", tabindex: grade ? -1 : 0, "data-testid": "bar" },
      html("div", {}, html("span")),
    );
    setAttributes(bar, { "aria-valuemin": 0, "aria-valuemax": 1, "aria-orientation": "vertical" });
    bar.addEventListener("pointerdown", (event) => this.#grab(event, grade));
    bar.addEventListener("pointermove", (event) => this.#pull(event));
    bar.addEventListener("pointerup", () => this.#release(true));
    bar.addEventListener("pointercancel", () => this.#release(false));
    bar.addEventListener("keydown", (event) => this.#onKey(event, grade));
    bar.addEventListener("blur", () => {
      this.#typing = null;
      delete bar.dataset.grabbed;
    });
    return bar;
  }

  /** @param {PointerEvent} event @param {number} grade */
  #grab(event, grade) {
    if (event.button !== 0 || this.fixed || this.bars.length < 2) return;
    event.preventDefault();
    const bar = this.bars[grade];
    bar.setPointerCapture(event.pointerId);
    bar.focus({ preventScroll: true });
    bar.dataset.grabbed = ""; // the left and right arrows stay with the transport
    this.#typing = null;
    this.#drag = {
      grade,
      y: event.clientY,
      from: this.#row,
      perPixel: this.#top / this.element.clientHeight,
    };
    this.element.classList.add("dragging");
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    if (!this.#drag) return;
    const { grade, y, from, perPixel } = this.#drag;
    if (this.#row === from && Math.abs(y - event.clientY) < 2) return;
    const value = clamp(Math.round(100 * (from[grade] + (y - event.clientY) * perPixel)) / 100, 0, 1);
    this.#draw(withBar(from, grade, value));
    this.preview(grade, value);
  }

  /** @param {boolean} keep */
  #release(keep) {
    if (!this.#drag) return;
    const { grade, from } = this.#drag;
    this.#drag = null;
    this.element.classList.remove("dragging");
    if (keep && this.#row !== from) this.commit(grade, this.#row[grade]);
    else this.#draw(from);
  }

  /** @param {KeyboardEvent} event @param {number} grade */
  #onKey(event, grade) {
    const step = BAR_KEY_STEPS[event.key];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (sideways) this.bars[grade + sideways]?.focus();
    if (sideways || step) event.preventDefault();
    if (!step || this.fixed || this.bars.length < 2 || this.#drag) return;
    delete this.bars[grade].dataset.grabbed;
    this.#typing ??= { name: `${Date.now()} ${Math.random()}`, grade, from: this.#row };
    const value = clamp(Math.round(100 * (this.#row[grade] + step * (event.shiftKey ? 5 : 1))) / 100, 0, 1);
    this.#draw(withBar(this.#typing.from, grade, value));
    this.preview(grade, value);
    this.commit(grade, value, this.#typing.name);
  }
}
