// A node's g multiplied out and, for a search with a heuristic, each factor of its ĥ.

import { html, placeBeside } from "../common/dom.js";
import { codeOf, decisionName, factorsOf, pathTo } from "./replay.js";

/** @import { TreeView } from "./tree_view.js" */

const MOST_NAMED_FACTORS = 14;
const LEVEL_FACTORS = "Each factor of ĥ is the largest edge on one level below, lit in the tree.";
const COUNTED_FACTORS =
  "Each factor of ĥ is the largest such edge, lit in the tree, after as many yeses as stand before it in this product.";

/** @typedef {{ number: string, name: string }} Term */

/** @param {string} symbol @param {Term[]} terms @param {string} result */
function productLine(symbol, terms, result) {
  const named = terms.length <= MOST_NAMED_FACTORS;
  const parts = terms.map(({ number, name }, at) =>
    html(
      "span",
      { class: "step" },
      at ? "× " : "= ",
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
  if (!replay.lookAhead || !index) return [];
  if (node.depth === scene.labels.length) return [html("p", {}, "A leaf has nothing left to guess: ĥ = 1.")];
  if (!entry?.h || !entry.priority) return [html("p", {}, "This search never needs ĥ here.")];
  const terms = factorsOf(node, entry, replay).map(([factor, route]) => {
    const values = scene.routes[route];
    return { number: factor, name: decisionName(scene.labels, values.length, Number(values.at(-1))) };
  });
  const scale = { number: String(replay.scale), name: "scale" };
  return [
    productLine("ĥ", (replay.scale ?? 1) < 1 ? terms.flatMap((term) => [term, scale]) : terms, entry.h),
    productLine(
      "g × ĥ",
      [
        { number: node.g, name: "" },
        { number: entry.h, name: "" },
      ],
      entry.priority,
    ),
    ...(terms.length ? [html("p", {}, entry.factors ? COUNTED_FACTORS : LEVEL_FACTORS)] : []),
  ];
}

export class Tooltip {
  element = html("div", { class: "popup tooltip", role: "tooltip", hidden: "" });

  /** @param {HTMLElement} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {TreeView} view @param {number} index -1 hides it. */
  show(view, index) {
    this.element.hidden = index < 0;
    if (index < 0) return;
    const { nodes, labels } = view.scene;
    const terms = pathTo(nodes, index).map((at) => ({
      number: nodes[at].edge,
      name: decisionName(labels, nodes[at].depth, nodes[at].value),
    }));
    const heading = html(
      "h3",
      {},
      index ? `Node ${codeOf(nodes, index)}` : "The root: nothing is decided yet",
    );
    this.element.replaceChildren(
      heading,
      productLine("g", terms, nodes[index].g),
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
