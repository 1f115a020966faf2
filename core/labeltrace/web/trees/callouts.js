// Numbers over an overview. Each takes the nearest free place to its node, or is left out.

import { clamp, svg } from "../common/dom.js";
import { LETTER_WIDTH, NODE_HEIGHT } from "./close_up.js";
import { sideOf } from "./flow.js";
import { outline } from "./shapes.js";

/** @import { Geometry, Place, State } from "./types.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Spot */

/** In rows and in widths of the box, nearest first. */
const SHIFTS = [0, 0.55, -0.55, 1.05, -1.05, 1.6, -1.6, 2.1, -2.1].flatMap((down) =>
  [0, 0.35, -0.35, 0.7].map((right) => ({ down, right })),
);
SHIFTS.sort((a, b) => Math.hypot(a.down, 2 * a.right) - Math.hypot(b.down, 2 * b.right));
const NEAR_SHIFTS = SHIFTS.filter(({ down, right }) => !right && Math.abs(down) < 1.1);

export class Callouts {
  /** @type {SVGElement[]} */
  elements = [];
  /** @type {Spot[]} */
  #taken = [];

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
  }

  /**
   * @param {Place} place @param {string} text @param {State} state @param {Record<string, string | number>} attributes
   * @param {{ side?: number, staysNear?: boolean }} moving The side to try first is -1 for up and 1 for down.
   */
  add(place, text, state, attributes = {}, { side = Math.sign(sideOf(place)) || 1, staysNear = false } = {}) {
    const { font } = this.geometry;
    const [homeX, homeY] = [this.geometry.x(place), this.geometry.y(place)];
    const [width, height] = [(LETTER_WIDTH * text.length + 0.6) * font, NODE_HEIGHT * font];
    const reach = width + 0.7 * font; // with the points of its outline
    const spot = this.#take(
      (staysNear ? NEAR_SHIFTS : SHIFTS).map(({ down, right }) => ({
        x: homeX + right * reach,
        y: homeY + side * down * height,
      })),
      reach,
      height + 1,
    );
    if (!spot) return null;
    const { x, y } = spot;
    const isSlight = text.includes("e-") && (state === "cut" || state === "open");
    this.elements.unshift(svg("path", { class: "leader", d: `M${homeX} ${homeY}L${x} ${y}` }));
    this.elements.push(
      svg(
        "g",
        { class: "callout", "data-state": state, "data-slight": String(isSlight), ...attributes },
        svg("path", { class: "shape", d: `M${x} ${y}${outline(state, width, height)}` }),
        svg("text", { class: "g", x, y }, text),
      ),
    );
    return spot;
  }

  /**
   * Prints an edge's number beside its node's box: on the edge if there is room, else above or below.
   * @param {Spot} box @param {Place} parent @param {Place} child @param {number} index The child's. @param {string} text
   */
  edgeTab(box, parent, child, index, text) {
    const { font } = this.geometry;
    const [width, height] = [LETTER_WIDTH * text.length * font, 1.15 * font];
    const onEdge = { x: box.x - (box.width + width) / 2, y: box.y };
    const outward = (sideOf(child) * (box.height + height)) / 2;
    // Its box may have moved, but the number stays in its edge's column.
    const x = clamp(box.x, this.geometry.x(parent), this.geometry.x(child));
    const places = [
      ...(onEdge.x - width / 2 > this.geometry.x(parent) && onEdge.x <= x ? [onEdge] : []),
      { x, y: box.y + outward },
      { x, y: box.y - outward },
    ];
    const spot = this.#take(places, width, height);
    if (spot) this.#printEdgeNumber(spot, index, text, "tab");
  }

  /** Prints a number on an edge, if there is room. @param {Place} parent @param {Place} child @param {number} index The child's. @param {string} text */
  onEdge(parent, child, index, text) {
    const { geometry } = this;
    const place = { x: 0.25 * geometry.x(parent) + 0.75 * geometry.x(child), y: geometry.y(child) };
    const spot = this.#take([place], LETTER_WIDTH * text.length * geometry.font, 1.15 * geometry.font);
    if (spot) this.#printEdgeNumber(spot, index, text);
  }

  /** @param {Spot} spot @param {number} index @param {string} text @param {string} look */
  #printEdgeNumber({ x, y, width, height }, index, text, look = "") {
    this.elements.push(
      svg(
        "g",
        { class: `edge-number ${look}`, "data-node": index },
        svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 3 }),
        svg("text", { class: "caption", x, y }, text),
      ),
    );
  }

  /** @param {{ x: number, y: number }[]} places @param {number} width @param {number} height */
  #take(places, width, height) {
    const { geometry } = this;
    for (const place of places) {
      const x = clamp(place.x, width / 2, geometry.width - width / 2);
      const y = clamp(place.y, height / 2, geometry.height - height / 2);
      const meets = (/** @type {Spot} */ other) =>
        Math.abs(other.x - x) < (other.width + width) / 2 - 0.01 &&
        Math.abs(other.y - y) < (other.height + height) / 2 - 0.01;
      if (this.#taken.some(meets)) continue;
      this.#taken.push({ x, y, width, height });
      return { x, y, width, height };
    }
    return null;
  }
}
