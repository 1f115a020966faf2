// In a tall tree a node's neighbours can lie far outside the view. Those that the present
// sentence is about are drawn again at the view's edge, with an arrow to where they really are.

import { clamp, svg } from "../common/dom.js";
import { outline } from "./shapes.js";

/** @import { Geometry, Picture, Scene } from "./types.js" */

/**
 * @param {Scene} scene @param {Geometry} geometry @param {Picture} picture
 * @param {number[]} wanted @param {number} cameraTop
 */
export function offscreenNodes({ nodes, editable }, geometry, { stateOf, boundOf }, wanted, cameraTop) {
  const { font, nodeWidth, nodeHeight, edgeRoom } = geometry;
  return wanted.flatMap((index) => {
    const node = nodes[index];
    const [x, home] = [geometry.x(node), geometry.y(node)];
    const inSight = Math.abs(home - cameraTop - geometry.height / 2) <= (geometry.height - nodeHeight) / 2;
    if (inSight || node.isMore) return [];
    const y = clamp(home, cameraTop + 1.2 * font, cameraTop + geometry.height - 0.9 * font);
    const state = stateOf(index);
    const bound = boundOf(index);
    const start = x - nodeWidth / 2 - (index ? edgeRoom : 0);
    const number = bound && (state === "open" || state === "cut") ? bound : node.g;
    const end = x + nodeWidth / 2 + 1.4 * font;
    const edge = [
      svg("path", { class: "link", d: `M${start} ${y}H${x - nodeWidth / 2}` }),
      svg(
        "text",
        { class: "stray-edge", x: start + edgeRoom / 2, y: y - 0.3 * font },
        geometry.edgeText(node, node.edge),
      ),
    ];
    return svg(
      "g",
      {
        class: "stray",
        "data-state": state,
        ...(editable && index ? { "data-edge": index } : { "data-node": index }),
      },
      svg("rect", { x: start + 2, y: y - 1.2 * font, width: end - start, height: 2.1 * font }),
      ...(index ? edge : []),
      svg("path", { class: "shape", d: `M${x} ${y}${outline(state, nodeWidth, nodeHeight)}` }),
      svg("text", { class: "g", x, y }, number),
      svg("text", { class: "tag", x: x + nodeWidth / 2 + 0.5 * font, y }, home < y ? "↑" : "↓"),
    );
  });
}
