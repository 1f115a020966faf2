// Many random draws as bars that grow with time. A line on each marks the count to expect.

import { html, setText } from "../common/dom.js";

/** @import { HistogramData } from "./types.js" */

export class Histogram {
  /** @param {HistogramData} data */
  constructor(data) {
    this.data = data;
    this.widest = Math.max(...data.bars.flatMap(({ counts, expected }) => [...counts, expected]));
    this.rows = data.bars.map(({ name, probability }) => {
      const [bar, count] = [html("span", { class: "share" }), html("b")];
      const title = `${name}: probability ${probability}`;
      return { bar, count, element: html("li", { title }, html("span", {}, name), bar, count) };
    });
    const attributes = { class: "share-bars draws", "data-testid": "histogram" };
    this.element = html("ul", attributes, ...this.rows.map(({ element }) => element));
  }

  /** Shows this share of the draws, and returns a sentence about them. @param {number} share */
  show(share) {
    const { bars, totals, rule, closing } = this.data;
    const last = totals.length - 1;
    const stage = Math.ceil(share * last);
    this.rows.forEach(({ bar, count }, at) => {
      const { counts, expected } = bars[at];
      bar.style.setProperty("--share", String(counts[stage] / this.widest));
      bar.style.setProperty("--mark", String((expected * stage) / last / this.widest));
      setText(count, String(counts[stage]));
    });
    this.element.classList.toggle("undrawn", !stage);
    if (stage === last) return closing;
    return stage ? `${totals[stage]} draws so far.` : rule;
  }
}
