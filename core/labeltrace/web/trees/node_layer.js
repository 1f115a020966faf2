// The tree close up: nodes with their numbers. Only those near the view exist as elements.

import { setText, svg } from "../common/dom.js";
import { editableEdge } from "./edges.js";
import { codeOf } from "./names.js";
import { outline } from "./shapes.js";

/** @import { Geometry, Picture, Scene, State } from "./types.js" */

/** Below this size, a bound stands in its node, and not beside it. */
const SMALLEST_TAGGED_FONT_PX = 18;

/** @typedef {{ group: SVGGElement, centre: string, shape: SVGPathElement, number: SVGTextElement, g: string, tag: SVGTextElement | null, look: string }} DrawnNode */

export class NodeLayer {
  element = svg("g", { class: "nodes" });
  /** @type {Map<number, DrawnNode>} */
  #drawn = new Map();

  /** @param {Scene} scene @param {Geometry} geometry */
  constructor(scene, geometry) {
    this.scene = scene;
    this.geometry = geometry;
    this.unfolded = new Set(scene.nodes.map((node) => node.parent));
    this.occupied = new Set(scene.nodes.map((node) => `${node.depth} ${Math.round(node.row * 2)}`));
  }

  /** @param {Picture} picture */
  draw({ stateOf, nodeOf, boundOf, path, revealed, area }) {
    const { geometry, scene } = this;
    scene.nodes.forEach((node, index) => {
      const [x, y] = [geometry.x(node), geometry.y(node)];
      const forkY = geometry.y(scene.nodes[node.parent] ?? node);
      const inSight =
        x >= area.left &&
        x - geometry.dx <= area.right &&
        Math.max(y, forkY) >= area.top &&
        Math.min(y, forkY) <= area.bottom;
      if (inSight && node.isMore) {
        const drawn = this.#drawn.get(index) ?? this.#createMore(index);
        drawn.group.dataset.state = stateOf(index);
        setText(drawn.number, nodeOf(index).name ?? "");
      } else if (inSight) {
        this.#restyle(
          this.#drawn.get(index) ?? this.#create(index, boundOf(index) !== undefined),
          stateOf(index),
          path.has(index),
          boundOf(index),
          revealed.has(index),
        );
      } else {
        this.#drawn.get(index)?.group.remove();
        this.#drawn.delete(index);
      }
    });
  }

  /**
   * @param {DrawnNode} drawn @param {State} state @param {boolean} onPath
   * @param {string | undefined} bound @param {boolean} revealed
   */
  #restyle(drawn, state, onPath, bound, revealed) {
    const bare = this.scene.sparse && state === "unseen" && !revealed;
    const look = `${state} ${onPath} ${bare}`;
    if (drawn.look === look) return;
    drawn.look = look;
    drawn.group.dataset.state = state;
    drawn.group.classList.toggle("on-path", onPath);
    drawn.group.classList.toggle("bare", bare);
    const { nodeWidth, nodeHeight } = this.geometry;
    const twig = `m${-nodeWidth / 2} 0h${nodeWidth}`;
    drawn.shape.setAttribute("d", drawn.centre + (bare ? twig : outline(state, nodeWidth, nodeHeight)));
    const atMost = bound && ["open", "current", "cut"].includes(state) ? bound : "";
    if (drawn.tag) setText(drawn.tag, atMost && `${atMost[0]} ${atMost.slice(1)}`);
    // With no room beside it, an open node shows its bound, which is what decides its turn.
    const inside = atMost && !drawn.tag && state !== "current" && atMost.slice(1) !== drawn.g;
    setText(drawn.number, inside ? atMost : drawn.g);
  }

  /** Draws the tokens that are not met as a line of text, in place of an edge and a node. @param {number} index */
  #createMore(index) {
    const { geometry, scene } = this;
    const node = scene.nodes[index];
    const x = geometry.x(node) - geometry.nodeWidth / 2 - geometry.edgeRoom + 0.2 * geometry.font;
    const curve = geometry.link(scene.nodes[node.parent], node).replace(/H.*/, "");
    const [shape, number] = [
      svg("path", { class: "link", d: curve }),
      svg("text", { x, y: geometry.y(node) }),
    ];
    const group = svg("g", { class: "node more", "data-testid": "more" }, shape, number);
    this.element.prepend(group);
    const drawn = { group, centre: "", shape, number, g: "", tag: null, look: "" };
    this.#drawn.set(index, drawn);
    return drawn;
  }

  /** @param {number} index @param {boolean} bounded */
  #create(index, bounded) {
    const { geometry, scene } = this;
    const node = scene.nodes[index];
    const shape = svg("path", { class: "shape" });
    const g = scene.named && !index ? "root" : node.g; // or its 1 would read as node 1
    // Absolute positions: a transform on each node would make every step several times dearer.
    const [x, y] = [geometry.x(node), geometry.y(node)];
    const group = svg("g", { class: "node", "data-prefix": codeOf(scene, index) }, shape);
    const number = group.appendChild(svg("text", { class: "g", x, y }));
    if (!node.isLeaf && !this.unfolded.has(index)) {
      const tip = x + geometry.nodeWidth / 2 + 0.05 * geometry.font;
      const size = 0.36 * geometry.font;
      group.prepend(svg("path", { class: "fold", d: `M${tip} ${y}l${size} ${-size}v${2 * size}z` }));
    }
    const side = bounded && geometry.font >= SMALLEST_TAGGED_FONT_PX ? this.#freeSide(index) : 0;
    const tag = side
      ? group.appendChild(
          svg("text", { class: "tag", "data-node": index, x, y: y + side * 1.2 * geometry.font }),
        )
      : null;
    if (index) group.prepend(...this.#edge(index));
    if (index && scene.named) group.append(this.#name(index));
    this.element.prepend(group); // so that a parent covers the start of its children's edges
    const drawn = { group, centre: `M${x} ${y}`, shape, number, g, tag, look: "" };
    this.#drawn.set(index, drawn);
    return drawn;
  }

  /** @param {number} index */
  #edge(index) {
    const { geometry, scene } = this;
    const node = scene.nodes[index];
    const end = geometry.x(node) - geometry.nodeWidth / 2;
    const y = geometry.y(node);
    const room = geometry.edgeRoom;
    const thickness = geometry.flow.thickness(node);
    const baseline = Math.max(y - 0.2 * geometry.font - thickness / 2, 0.75 * geometry.font);
    const box = {
      x: end - room,
      y: baseline - 0.85 * geometry.font,
      width: room,
      height: 1.35 * geometry.font,
    };
    const label = scene.editable
      ? editableEdge(scene, index, box)
      : svg("g", { class: "edge", "data-node": index });
    label.append(svg("text", { x: end - room / 2, y: baseline }, geometry.edgeText(node, node.edge)));
    const d = geometry.link(scene.nodes[node.parent], node);
    return [svg("path", { class: "link", d, "stroke-width": thickness }), label];
  }

  /** Returns a node's prefix as text: beyond a leaf, or under the edge to any other node. @param {number} index */
  #name(index) {
    const { geometry, scene } = this;
    const node = scene.nodes[index];
    const code = codeOf(scene, index);
    const { font, nodeWidth } = geometry;
    const { isLeaf } = node;
    const aside = nodeWidth / 2 + (0.25 * code.length + (isLeaf ? 0.6 : 0.3)) * font;
    const place = {
      x: geometry.x(node) + (isLeaf ? aside : -aside),
      y: geometry.y(node) + (isLeaf ? 0.28 * font : 0.85 * font + geometry.flow.thickness(node) / 2),
    };
    return svg("text", { class: "code", ...place }, code);
  }

  /** Returns where a node has room for a line of text: -1 above, 1 below, 0 nowhere. @param {number} index */
  #freeSide(index) {
    const node = this.scene.nodes[index];
    const { depth, row } = node;
    const { geometry } = this;
    if (node.isLeaf) return 0; // a leaf's bound is its own probability
    const halfRows = Math.ceil((2 * 2.4 * geometry.font) / geometry.dy);
    const isFree = (/** @type {number} */ side) => {
      const y = geometry.y(node) + side * 1.6 * geometry.font;
      const steps = Array.from(
        { length: halfRows - 1 },
        (_, step) => Math.round(row * 2) + side * (step + 1),
      );
      return y > 0 && y < geometry.worldHeight && !steps.some((at) => this.occupied.has(`${depth} ${at}`));
    };
    return [-1, 1].find(isFree) ?? 0;
  }
}
