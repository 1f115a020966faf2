// Draws edges: many at once as bands, or one as a place to click.

import { svg } from "../common/dom.js";
import { codeOf, decisionName } from "./names.js";

/** @import { Geometry, Scene } from "./types.js" */

/**
 * Returns many links as a few paths, one for each thickness, so that thousands stay quick.
 * @param {Scene} scene @param {Geometry} geometry @param {Iterable<number>} indices
 */
export function bandsOf({ nodes }, geometry, indices) {
  /** @type {Map<number, string>} */
  const byThickness = new Map();
  for (const index of indices) {
    if (!index) continue;
    const thickness = Math.round(2 * geometry.flow.thickness(nodes[index])) / 2;
    const link = geometry.link(nodes[nodes[index].parent], nodes[index]);
    byThickness.set(thickness, (byThickness.get(thickness) ?? "") + link);
  }
  return [...byThickness].map(([thickness, d]) =>
    svg("path", { class: "link", d, "stroke-width": thickness }),
  );
}

/** Returns the place to click on an editable edge. @param {Scene} scene @param {number} index @param {Record<string, number>} box */
export function editableEdge(scene, index, box) {
  const node = scene.nodes[index];
  const name = `Edit ${decisionName(scene, node)} ${node.edge}, at node ${codeOf(scene, index)}`;
  return svg(
    "g",
    { class: "edge", "data-edge": index, role: "button", "aria-label": name },
    svg("rect", { ...box, rx: 3 }),
  );
}
