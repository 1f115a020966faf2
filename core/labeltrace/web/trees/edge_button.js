// The place to click on an edge that can be edited.

import { svg } from "../common/dom.js";
import { codeOf, decisionName } from "./replay.js";

/** @param {import("./types.js").Scene} scene @param {number} index @param {Record<string, number>} box */
export function editableEdge({ nodes, labels }, index, box) {
  const { depth, value, edge } = nodes[index];
  const name = `Edit ${decisionName(labels, depth, value)} ${edge}, at node ${codeOf(nodes, index)}`;
  return svg(
    "g",
    { class: "edge", "data-edge": index, role: "button", "aria-label": name },
    svg("rect", { ...box, rx: 3 }),
  );
}
