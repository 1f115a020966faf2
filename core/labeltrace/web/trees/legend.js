// The key to the tree's shapes.

import { html, svg } from "../common/dom.js";
import { termsOf } from "./names.js";
import { outline } from "./shapes.js";

/** @import { Scene, State } from "./types.js" */

/** @type {[State, string][]} */
const STATE_MEANINGS = [
  ["open", "Waiting to be taken"],
  ["current", "Taken in this step"],
  ["explored", "Taken earlier"],
  ["cut", "Given up for good"],
  ["parked", "Set aside by the cut-off, to be completed greedily if the queue empties"],
  ["answer", "The leaf that the search returns. Green marks the most probable leaf."],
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
  const bound = html("li", { title: "The best that a leaf below this node could be", "data-key": "bound" });
  return html("ul", { class: "legend", "aria-label": "Legend" }, ...items, bound);
}

/** Words the key for this scene, and hides what none of its searches does. @param {HTMLElement} legend @param {Scene} scene */
export function markUnusedKeys(legend, scene) {
  const { sign, measure } = termsOf(scene);
  legend.querySelector("[data-key=bound]")?.replaceChildren(html("b", {}, sign), measure);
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
