// What classifiers without a chain say: a bar for each label, one more at each step.

import { html, setText } from "../common/dom.js";
import { SegmentDisplay } from "./digits.js";
import { panelFrame } from "./panel.js";

/** @import { Alone, PanelData, Scene } from "./types.js" */

const MOST_BARS = 16;

export class AlonePanel {
  /** @param {Scene} scene @param {PanelData} data @param {Alone} alone */
  constructor({ labels, handwriting }, data, alone) {
    this.alone = alone;
    const likeliest = [...labels.keys()]
      .sort((a, b) => alone.shares[b] - alone.shares[a])
      .slice(0, MOST_BARS);
    this.rows = likeliest
      .sort((a, b) => a - b)
      .map((label) => {
        const bar = html("span", { class: "share" });
        bar.style.setProperty("--share", String(alone.shares[label]));
        const cells = [html("span", {}, labels[label]), bar, html("b", {}, alone.numbers[label])];
        return { label, element: html("li", { "data-value": alone.code[label] }, ...cells) };
      });
    this.display = handwriting && new SegmentDisplay(handwriting, "The segments that it lights");
    this.narration = html("p", { class: "narration", "data-testid": "narration" });
    this.answer = html("p", { class: "answer", "data-testid": "answer" });
    const story = html(
      "div",
      { class: "story" },
      this.narration,
      html("div", { class: "outcome" }, this.answer),
    );
    const bars = html("ul", { class: "share-bars" }, ...this.rows.map(({ element }) => element));
    bars.classList.toggle("many", this.rows.length > MOST_BARS / 2);
    this.element = panelFrame(
      data,
      [],
      html("div"),
      bars,
      html("footer", {}, story, this.display?.element ?? ""),
    );
    this.element.dataset.testid = "alone-panel";
  }

  /** Shows one more label at each step, in pace with greedy search, which starts at the root. @param {number} step */
  show(step) {
    const { code, names, rule, closing } = this.alone;
    const decided = code.slice(0, Math.max(step - 1, 0));
    for (const { label, element } of this.rows) element.classList.toggle("decided", label < decided.length);
    this.display?.show(decided);
    setText(this.narration, decided === code ? closing : rule);
    setText(this.answer, decided !== code || this.display ? "" : names);
  }
}
