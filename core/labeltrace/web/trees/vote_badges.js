// A live class's votes, each count beside its node.

import { svg } from "../common/dom.js";

/** @import { Geometry, Scene } from "./types.js" */

/** @param {Scene} scene @param {Geometry} geometry */
export function voteBadges({ votes = [], nodes }, geometry) {
  return votes.map(({ node, count, isRight }) => {
    const text = `${isRight ? "✓ " : ""}${count}`;
    const width = (0.55 * text.length + 0.9) * geometry.font;
    const height = 1.3 * geometry.font;
    // A leaf has no room beyond it, so its count stands before it, under its edge.
    const side = nodes[node].isLeaf ? -1 : 1;
    const x = geometry.x(nodes[node]) + (side * (geometry.nodeWidth + width)) / 2;
    const y = geometry.y(nodes[node]) + (side < 0 ? 0.45 * height : 0);
    return svg(
      "g",
      { class: isRight ? "node-votes right" : "node-votes", "data-testid": "node-votes" },
      svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
      svg("text", { x, y }, text),
    );
  });
}
