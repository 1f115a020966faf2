// The labels' names, one above each column of the tree.

import { html } from "../common/dom.js";

/** @param {string[]} labels @param {import("./geometry.js").Geometry} geometry @param {number} em */
export function columnNames(labels, geometry, em) {
  const every = Math.ceil((2.6 * em) / geometry.dx);
  return labels.flatMap((label, at) => {
    if (at % every) return [];
    const [x, room] = [geometry.x({ depth: at + 1 }), every * geometry.dx - 4];
    // The last name may not run off the edge, so it takes its room on the left.
    const right = Math.min(x + room / 2, geometry.worldWidth);
    const name = html("span", { title: label }, html("i"), html("b", {}, label), html("i"));
    name.style.cssText = `left: ${x - room / 2}px; width: ${right - x + room / 2}px; --overhang: ${x + room / 2 - right}px`;
    return [name];
  });
}
