// The charts under a comparison. Plotly is large, so it loads when one is first wanted.

import { html } from "../common/dom.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { Charts } from "./shell_types.js" */

const NO_PLOTLY = "The charts did not download. Check the network, and open this tab again.";
const CHART_RULES = "#8884";

/** Returns a layout in the page's colours and font. @param {Record<string, any>} layout @param {CSSStyleDeclaration} style */
function themed(layout, style) {
  const axis = {
    gridcolor: CHART_RULES,
    zerolinecolor: CHART_RULES,
    automargin: true,
    title: { standoff: 10 },
  };
  const template = {
    layout: {
      font: { color: style.color, family: style.fontFamily },
      paper_bgcolor: "#0000",
      plot_bgcolor: "#0000",
      xaxis: { ...axis, showgrid: false, zeroline: false },
      yaxis: axis,
      annotationdefaults: { arrowcolor: style.color },
    },
  };
  return { ...layout, template };
}

export class ChartRow {
  element = html("div", { class: "charts" });
  /** @type {Charts} */
  #charts = {};
  #shown = "{}";
  /** @type {Promise<any> | null} */
  #plotly = null;

  /** @param {() => Promise<string>} plotlyUrl @param {Send} send */
  constructor(plotlyUrl, send) {
    this.plotlyUrl = plotlyUrl;
    this.send = send;
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** @param {Charts} charts */
  show(charts) {
    const text = JSON.stringify(charts);
    if (text === this.#shown) return;
    const titles = Object.keys(charts);
    if (titles.join() !== Object.keys(this.#charts).join()) {
      const figures = titles.map((title) =>
        html("figure", {}, html("figcaption", {}, title), html("div", { role: "img", "aria-label": title })),
      );
      this.element.replaceChildren(...figures);
    }
    this.#charts = charts;
    this.#shown = text;
    void this.draw();
  }

  async draw() {
    if (this.#shown === "{}") return;
    this.#plotly ??= this.#loadPlotly();
    const plotly = await this.#plotly.catch(() => (this.#plotly = null)); // the next draw tries again
    const plots = this.element.querySelectorAll("figure > div");
    const style = getComputedStyle(this.element);
    Object.values(structuredClone(this.#charts)).forEach(({ data, layout }, at) => {
      const plot = /** @type {any} */ (plots[at]); // Plotly adds its methods
      if (!plotly || plot.textContent === NO_PLOTLY) plot.textContent = plotly ? "" : NO_PLOTLY;
      plotly?.react(
        plot,
        data,
        { ...themed(layout, style), width: plot.clientWidth },
        { displayModeBar: false },
      );
      plot.removeAllListeners?.("plotly_click");
      if (!layout.meta?.action) return;
      plot.on?.("plotly_click", (/** @type {{ points: { customdata: unknown }[] }} */ { points }) =>
        this.send({ name: layout.meta.action, value: points[0].customdata }),
      );
    });
  }

  async #loadPlotly() {
    const script = html("script", { src: await this.plotlyUrl() });
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = reject;
      document.head.append(script);
    });
    return /** @type {any} */ (window).Plotly;
  }
}
