// Where an edge's number comes from: the terms of a score, stacked, and the sigmoid of their sum.

import { button, html, placeBeside } from "../common/dom.js";
import { decisionName } from "./names.js";
import { pathTo } from "./replay.js";

/** @import { Scene, Workings } from "./types.js" */

const MOST_LISTED_LABELS = 5;

/** @param {number} value */
function signed(value) {
  return `${value < -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

/** @param {[string, number][]} terms */
function totalOf(terms) {
  return terms.reduce((sum, [, value]) => sum + value, 0);
}

/** @param {Scene} scene @param {Workings} workings @param {number} label @returns {[string, number][]} */
function featureTerms({ text }, { scores, features }, label) {
  if (!features.length) return [["the example's features", scores[label]]];
  const { usual, largest } = features[label];
  return [
    [text ? "before any word" : "an average example", usual],
    ...largest,
    [text ? "all the rest" : "all other features", scores[label] - usual - totalOf(largest)],
  ];
}

/** Returns the terms of the earlier labels. One that is off adds nothing. @param {Scene} scene @param {Workings} workings @param {number} index */
function labelTerms(scene, { effects }, index) {
  const { nodes } = scene;
  const earlier = pathTo(nodes, nodes[index].parent).map((at) => nodes[at]);
  /** @type {[string, number][]} */
  const terms = earlier
    .filter(({ value }) => value)
    .map(({ depth }) => [decisionName(scene, { depth, value: 1 }), effects[earlier.length][depth - 1]]);
  if (terms.length <= MOST_LISTED_LABELS + 1) return terms;
  terms.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  const rest = terms.splice(MOST_LISTED_LABELS);
  terms.push([`${rest.length} other labels`, totalOf(rest)]);
  return terms;
}

/** @param {[string, number][]} features @param {[string, number][]} labels */
function waterfallRows(features, labels) {
  const terms = [...features, ...labels];
  const sums = [0];
  for (const [, value] of terms) sums.push(sums[sums.length - 1] + value);
  const [low, high] = [Math.min(...sums), Math.max(...sums)];
  const share = (/** @type {number} */ score) => `${(100 * (score - low)) / (high - low || 1)}%`;
  /** @param {string} name @param {number} from @param {number} to @param {string} kind */
  const row = (name, from, to, kind) => {
    const bar = html("div", { class: to < from ? "against" : "for" });
    bar.style.cssText = `--from: ${share(Math.min(from, to))}; --to: ${share(Math.max(from, to))}`;
    const track = html("td", { class: "track", "aria-hidden": "true" }, bar);
    track.style.setProperty("--zero", share(0));
    return html(
      "tr",
      { class: kind },
      html("th", { title: name }, name),
      track,
      html("td", {}, signed(to - from)),
    );
  };
  return [
    ...terms.map(([name], at) => row(name, sums[at], sums[at + 1], at < features.length ? "" : "earlier")),
    row("the score for yes", 0, sums[terms.length], "sum"),
  ];
}

export class Waterfall {
  element = html("div", { class: "popup waterfall", "data-testid": "waterfall", role: "status", hidden: "" });

  /** @param {HTMLElement} player @param {AbortSignal} signal */
  constructor(player, signal) {
    this.player = player;
    const leave = (/** @type {Event} */ event) => event.composedPath().includes(this.element) || this.close();
    document.addEventListener("pointerdown", leave, { signal });
    document.addEventListener("keydown", ({ key }) => key === "Enter" || this.close(), { signal });
  }

  /** @param {Scene} scene @param {number} index The node that the edge leads to. @param {{ x: number, y: number }} anchor */
  open(scene, index, { x, y }) {
    const { workings, nodes } = scene;
    if (!workings) return;
    const { depth, value, edge, parent } = nodes[index];
    const features = featureTerms(scene, workings, depth - 1);
    const earlier = labelTerms(scene, workings, index);
    const yes = nodes.find((node) => node.parent === parent && node.value)?.edge;
    const exponent = signed(-totalOf([...features, ...earlier])).replace("+", "");
    const heading = html("h3", {}, `Why ${decisionName(scene, { depth, value })} has ${edge}`);
    const close = button("Close", () => this.close(), "✕");
    this.element.replaceChildren(
      html("header", {}, heading, close),
      html("table", {}, ...waterfallRows(features, earlier)),
      html(
        "div",
        {},
        "The sigmoid makes it a probability: 1 / (1 + e",
        html("sup", {}, exponent),
        ") = ",
        html("b", {}, `${yes} for yes`),
        value ? "." : `, which leaves ${edge} for no.`,
      ),
      depth > 1 ? html("p", {}, "An earlier no adds nothing.") : "",
    );
    this.element.hidden = false;
    placeBeside(this.element, this.player, { x, top: y - 20, bottom: y + 20 });
  }

  close() {
    this.element.hidden = true;
  }
}
