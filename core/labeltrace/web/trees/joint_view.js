// All searches over one tree, each a strand in its colour, so that one sees where they part.

import { html, svg } from "../common/dom.js";
import { bandsOf } from "./edges.js";
import { Callouts } from "./callouts.js";
import { columnNames, foldStrips } from "./columns.js";
import { sCurve } from "./flow.js";
import { Overview } from "./overview.js";
import { focusOf, isFinished, pathTo } from "./replay.js";
import { sentenceLine } from "./sentence.js";

/** @import { Scene } from "./types.js" */

const MOST_NUMBERED_NODES = 31;

export class JointView {
  /** @type {Overview | null} */
  #geometry = null;
  /** @type {number[]} */
  #frames = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.searches = scene.panels.flatMap(({ title, colour, replay, result }) =>
      replay ? { title, colour, replay, result } : [],
    );
    this.columns = html("div", { class: "columns" });
    this.strands = svg("g", { class: "strands" });
    this.canvas = svg("svg");
    const about = {
      role: "img",
      "aria-label": "All searches over one tree. The panels beside it tell each step.",
    };
    this.window = html("div", { class: "window", ...about }, html("div", { class: "world" }, this.canvas));
    this.element = html(
      "div",
      { class: "tree joint", "data-testid": "one-tree" },
      html("div", { class: "column-strip" }, this.columns),
      this.window,
    );
  }

  /** @returns {void} */
  fit() {
    const { clientWidth: width, clientHeight: height } = this.window;
    if (!width || !height) return;
    const { scene } = this;
    const em = parseFloat(getComputedStyle(this.element).fontSize);
    const geometry = new Overview({ width, height, em }, scene);
    this.#geometry = geometry;
    const bands = svg("g", { "data-state": "unseen" }, ...bandsOf(scene, geometry, scene.nodes.keys()));
    this.canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    this.canvas.replaceChildren(...foldStrips(geometry), bands, this.strands);
    this.columns.replaceChildren(
      ...(scene.words ? [sentenceLine(scene, "")] : columnNames(scene, geometry, em)),
    );
    if (this.window.clientHeight < height) return this.fit(); // the names took a second line
    this.show(this.#frames);
  }

  /** @param {number[]} frames One for each search with a replay. */
  show(frames) {
    this.#frames = frames;
    const geometry = this.#geometry;
    const { nodes } = this.scene;
    if (!geometry || !frames.length) return;
    const callouts = new Callouts(geometry);
    const textOf = (/** @type {number} */ index) => `${nodes[index].name ?? ""} ${nodes[index].g}`.trim();
    const strands = this.searches.flatMap(({ title, colour, replay, result }, at) => {
      const shift = (at - (this.searches.length - 1) / 2) * 0.27 * geometry.font;
      const strand = (/** @type {number[]} */ indices, /** @type {string} */ kind) => {
        const curves = indices.map((index) => {
          const ends = [nodes[nodes[index].parent], nodes[index]];
          return sCurve(...ends.flatMap((node) => [geometry.x(node), geometry.y(node) + shift]));
        });
        return svg("path", { class: kind, stroke: colour, d: curves.join("") });
      };
      const focus = focusOf(replay, frames[at]);
      if (focus > 0) {
        const isBest = result?.optimal && isFinished(replay, frames[at]);
        const look = { style: `--method: ${colour}`, "data-role": isBest ? "best" : "" };
        callouts.add(nodes[focus], `${title}: ${textOf(focus)}`, "explored", look, {
          side: Math.sign(shift) || 1,
        });
      }
      const explored = replay.frames.slice(2, frames[at] + 1).map(({ node }) => node);
      return [strand(explored, "earlier"), strand(pathTo(nodes, focus), "present")];
    });
    const foci = this.searches.map(({ replay }, at) => focusOf(replay, frames[at]));
    const isSmall = nodes.length <= MOST_NUMBERED_NODES && !this.scene.sparse;
    const onPaths = this.scene.words ? foci.flatMap((focus) => pathTo(nodes, focus)) : [];
    for (const index of new Set(isSmall ? nodes.keys() : onPaths)) {
      if (index && !foci.includes(index) && !nodes[index].isMore)
        callouts.add(nodes[index], textOf(index), "unseen");
    }
    this.strands.replaceChildren(...strands, ...callouts.elements);
  }
}
