// The key to the tree's shapes.

import { html, svg } from "../common/dom.js";
import { outline } from "./shapes.js";

/** @import { Scene, State } from "./types.js" */

/** @type {[State, string][]} */
const STATE_MEANINGS = [
  ["open", "Waiting to be taken"],
  ["current", "Taken in this step"],
  ["explored", "Taken earlier"],
  ["cut", "Given up for good"],
  ["parked", "Set aside by the cut-off, to be completed greedily if the queue empties"],
  ["answer", "The leaf that the search returns"],
];

export function stateLegend() {
  const items = STATE_MEANINGS.map(([state, meaning]) => {
    const shape = svg("path", { class: "shape", d: `M0 0${outline(state, 22, 13)}` });
    return html(
      "li",
      { title: meaning, "data-key": state },
      svg("svg", { viewBox: "-17 -9 34 18", "data-state": state, "aria-hidden": "true" }, shape),
      state,
    );
  });
  const bound = html(
    "li",
    { title: "The most that a leaf below this node could be worth", "data-key": "bound" },
    html("b", {}, "≤"),
    "g × ĥ",
  );
  return html("ul", { class: "legend", "aria-label": "Legend" }, ...items, bound);
}

/** Hides the keys to what none of the searches does. @param {HTMLElement} legend @param {Scene} scene */
export function markUnusedKeys(legend, scene) {
  const met = scene.panels.flatMap(({ replay }) => replay?.met ?? []);
  for (const [key, field] of /** @type {const} */ ([
    ["cut", "cut"],
    ["parked", "parked"],
    ["bound", "h"],
  ]))
    legend
      .querySelector(`[data-key=${key}]`)
      ?.toggleAttribute("data-unused", !met.some((node) => field in node));
}
