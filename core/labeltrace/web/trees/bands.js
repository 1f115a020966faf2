// Many links as a few paths, one for each thickness, so that thousands stay quick.

import { svg } from "../common/dom.js";

/** @import { Geometry, Scene } from "./types.js" */

/** @param {Scene} scene @param {Geometry} geometry @param {Iterable<number>} indices */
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
