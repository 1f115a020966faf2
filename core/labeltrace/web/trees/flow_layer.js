// An overview's bands and marks, with an element for each node.

import { svg } from "../common/dom.js";
import { editableEdge } from "./edges.js";
import { codeOf } from "./names.js";
import { outline } from "./shapes.js";

/** @import { Geometry, Picture, Scene } from "./types.js" */

export class FlowLayer {
  /** @param {Scene} scene @param {Geometry} geometry */
  constructor(scene, geometry) {
    this.geometry = geometry;
    this.drawn = scene.nodes.map((node, index) => {
      const x = geometry.x(node);
      const y = geometry.y(node);
      const shape = svg("path", { class: "shape" });
      const group = svg("g", { class: "node", "data-prefix": codeOf(scene, index) }, shape);
      group.classList.toggle("more", Boolean(node.isMore));
      if (index) {
        const d = geometry.link(scene.nodes[node.parent], node);
        group.prepend(svg("path", { class: "link", d, "stroke-width": geometry.flow.thickness(node) }));
      }
      if (index && scene.editable && !node.isMore) {
        const [width, height] = [0.5 * geometry.dx, Math.min(geometry.dy, 1.4 * geometry.font)];
        group.append(editableEdge(scene, index, { x: x - width, y: y - height / 2, width, height }));
      }
      return { group, shape, centre: `M${x} ${y}`, size: node.isStub || scene.words ? 0.5 : 1, look: "" };
    });
    // Parents come last, and cover the start of their children's bands.
    this.element = svg("g", { class: "nodes flow" }, ...this.drawn.map(({ group }) => group).reverse());
  }

  /** @param {Picture} picture */
  draw({ stateOf, path }) {
    const { nodeWidth, nodeHeight } = this.geometry;
    this.drawn.forEach((drawn, index) => {
      const state = stateOf(index);
      const onPath = path.has(index);
      const look = `${state} ${onPath}`;
      if (drawn.look === look) return;
      drawn.look = look;
      drawn.group.dataset.state = state;
      drawn.group.classList.toggle("on-path", onPath);
      const [width, height] = [drawn.size * nodeWidth, drawn.size * nodeHeight];
      const glyph =
        state === "explored" ? outline(state, 0.6 * height, 0.6 * height) : outline(state, width, height);
      drawn.shape.setAttribute("d", state === "unseen" ? "" : drawn.centre + glyph);
    });
  }
}
