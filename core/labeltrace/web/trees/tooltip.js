// A node's g multiplied out and, for a search with a heuristic, each factor of its ĥ.

import { html, placeBeside } from "../common/dom.js";
import { codeOf, decisionName, nodeName, termsOf } from "./names.js";
import { factorsOf, pathTo } from "./replay.js";

/** @import { TreeView } from "./tree_view.js" */

const MOST_NAMED_FACTORS = 14;
const MOST_NAMED_DECISIONS = 5;
const LEVEL_FACTORS = "Each of these is the likeliest edge on one level below.";
const COUNTED_FACTORS =
  "Each of these is the likeliest such edge after as many yeses as stand before it here.";

/** @typedef {{ number: string, name: string }} Term */

/** @param {string} symbol @param {Term[]} terms @param {string} times @param {string} result */
function productLine(symbol, terms, times, result) {
  const named = terms.length <= MOST_NAMED_FACTORS;
  const parts = terms.map(({ number, name }, at) =>
    html(
      "span",
      { class: "step" },
      at ? `${times} ` : "= ",
      html("span", { class: "term" }, `${number} `, named && name ? html("small", {}, `${name} `) : ""),
    ),
  );
  const total = terms.length === 1 ? "" : html("b", {}, `= ${result}`);
  return html("div", { class: "product" }, html("b", {}, `${symbol} `), ...parts, total);
}

/** @param {TreeView} view @param {number} index */
function boundLines({ scene, replay, met }, index) {
  const node = scene.nodes[index];
  const entry = met.get(index);
  const { times, h, measure, neutral } = termsOf(scene);
  if (!replay.lookAhead || !index) return [];
  if (node.isLeaf) return [html("p", {}, `A leaf has nothing left to guess: ${h} = ${neutral}.`)];
  if (!entry?.h || !entry.priority) return [html("p", {}, `This search never needs ${h} here.`)];
  const terms = factorsOf(node, entry, replay).map(([factor, route]) => {
    const values = scene.routes[route];
    const name = values && decisionName(scene, { depth: values.length, value: Number(values.at(-1)) });
    return { number: factor, name };
  });
  const { scale = 1 } = replay;
  const scaling = { number: scene.costs ? (-Math.log(scale)).toFixed(2) : String(scale), name: "scale" };
  const parts = [node.g, entry.h].map((number) => ({ number, name: "" }));
  return [
    productLine(h, scale < 1 ? terms.flatMap((term) => [term, scaling]) : terms, times, entry.h),
    productLine(measure, parts, times, entry.priority),
    ...(terms.length ? [html("p", {}, entry.factors ? COUNTED_FACTORS : LEVEL_FACTORS)] : []),
  ];
}

export class Tooltip {
  element = html("div", { class: "popup tooltip", role: "tooltip", hidden: "" });

  /** @param {HTMLElement} player */
  constructor(player) {
    this.player = player;
  }

  /** Says what a word on the page means. @param {HTMLElement} word @param {string} text Empty to hide it. */
  explain(word, text) {
    this.element.hidden = !text;
    this.element.replaceChildren(text);
    const { left, top, bottom } = word.getBoundingClientRect();
    placeBeside(this.element, this.player, { x: left, top, bottom });
  }

  /** @param {TreeView} view @param {number} index -1 hides it. */
  show(view, index) {
    this.element.hidden = index < 0;
    if (index < 0) return;
    const { scene } = view;
    const { nodes } = scene;
    const terms = pathTo(nodes, index).map((at) => ({
      number: nodes[at].edge,
      name: decisionName(scene, nodes[at]),
    }));
    const name = nodeName(scene, index, MOST_NAMED_DECISIONS);
    const heading = scene.named ? `Node ${codeOf(scene, index)}: ${name}` : name;
    this.element.replaceChildren(
      html("h3", {}, index ? heading : "The root: nothing is decided yet"),
      productLine("g", terms, termsOf(scene).times, nodes[index].g),
      ...boundLines(view, index),
    );
    // Clear of the tree where possible, since the edges that it talks about are lit there.
    const { x, y } = view.anchorOf(index);
    const tree = view.element.getBoundingClientRect();
    const tall = tree.height > this.player.clientHeight / 2;
    const inUpperHalf = y < tree.top + tree.height / 2;
    const inside = inUpperHalf ? tree.bottom - this.element.offsetHeight : tree.top + 24;
    placeBeside(this.element, this.player, { x, top: tree.top, bottom: tall ? inside : tree.bottom });
  }
}
