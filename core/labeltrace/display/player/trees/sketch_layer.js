// The tree from afar: no numbers, and one path for each state, so thousands of nodes stay quick.

import { clamp, svg } from "../common/dom.js";
import { outline } from "./shapes.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Picture } from "./node_layer.js" */
/** @import { Scene, State } from "./types.js" */

/** Back to front. @type {State[]} */
const SKETCHED_STATES = ["explored", "cut", "held", "parked", "open", "current", "answer"];

export class SketchLayer {
  /** @param {Scene} scene @param {Geometry} geometry */
  constructor(scene, geometry) {
    const { nodes } = scene;
    this.links = nodes.map((node, index) => (index ? geometry.link(nodes[node.parent], node) : ""));
    this.centres = nodes.map((node) => `M${geometry.x(node).toFixed(1)} ${geometry.y(node).toFixed(1)}`);
    const height = clamp(Math.min(geometry.dy * 0.8, geometry.dx * 0.45), 2.5, 10);
    this.marks = SKETCHED_STATES.map((state) => {
      const size = state === "current" || state === "answer" ? Math.max(height, 9) : height;
      return {
        state,
        glyph: outline(state, 1.5 * size, size),
        path: svg("path", { class: "shape" }),
        drawn: "",
      };
    });
    this.route = svg("path", { class: "link" });
    this.element = svg(
      "g",
      { class: "nodes sketch" },
      svg("g", { "data-state": "unseen" }, svg("path", { class: "link", d: this.links.join("") })),
      svg("g", { class: "on-path" }, this.route),
      ...this.marks.map(({ state, path }) => svg("g", { "data-state": state }, path)),
    );
  }

  /** @param {Picture} picture */
  draw({ stateOf, path }) {
    const states = this.centres.map((_, index) => stateOf(index));
    for (const mark of this.marks) {
      const centres = this.centres.filter((_, index) => states[index] === mark.state);
      const drawing = centres.length ? centres.join(mark.glyph) + mark.glyph : "";
      if (drawing !== mark.drawn) mark.path.setAttribute("d", (mark.drawn = drawing));
    }
    this.route.setAttribute("d", [...path].map((index) => this.links[index]).join(""));
  }
}
