// An overview of very many nodes, with one path for each state.

import { svg } from "../common/dom.js";
import { bandsOf } from "./edges.js";
import { outline } from "./shapes.js";

/** @import { Geometry, Picture, Scene, State } from "./types.js" */

/** Back to front. @type {State[]} */
const SKETCHED_STATES = ["explored", "cut", "held", "parked", "open", "current", "answer"];

export class SketchLayer {
  /** @param {Scene} scene @param {Geometry} geometry */
  constructor(scene, geometry) {
    const { nodes } = scene;
    this.scene = scene;
    this.geometry = geometry;
    this.centres = nodes.map((node) => `M${geometry.x(node).toFixed(1)} ${geometry.y(node).toFixed(1)}`);
    this.marks = SKETCHED_STATES.map((state) => {
      const size = geometry.nodeHeight * (state === "explored" || scene.words ? 0.6 : 1);
      return {
        state,
        glyph: outline(state, 1.5 * size, size),
        path: svg("path", { class: "shape" }),
        drawn: "",
      };
    });
    this.route = svg("g", { class: "on-path" });
    this.element = svg(
      "g",
      { class: "nodes flow" },
      svg("g", { "data-state": "unseen" }, ...bandsOf(scene, geometry, nodes.keys())),
      this.route,
      ...this.marks.map(({ state, path }) => svg("g", { "data-state": state }, path)),
    );
  }

  /** @param {Picture} picture */
  draw({ stateOf, path }) {
    const states = this.centres.map((_, index) => stateOf(index));
    for (const mark of this.marks) {
      const centres = this.centres.filter((_, index) => states[index] === mark.state);
      const drawing = centres.length ? centres.join(mark.glyph) + mark.glyph : "";
      if (drawing !== mark.drawn) mark.path.setAttribute("d", drawing);
      mark.drawn = drawing;
    }
    this.route.replaceChildren(...bandsOf(this.scene, this.geometry, path));
  }
}
