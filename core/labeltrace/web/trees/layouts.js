// Chooses how a tree is laid out and drawn, and finds the node at a point.

import { CloseUp } from "./close_up.js";
import { clamp } from "../common/dom.js";
import { FlowLayer } from "./flow_layer.js";
import { NodeLayer } from "./node_layer.js";
import { Overview } from "./overview.js";
import { SketchLayer } from "./sketch_layer.js";

/** @import { Box, Geometry, Scene } from "./types.js" */

const MOST_SMALL_NODES = 31;
const MOST_SEPARATE_NODES = 500;

/** Returns a close-up for a small tree with legible numbers, else an overview. @param {Box} box @param {Scene} scene */
export function usualGeometry(box, scene) {
  if (scene.nodes.length > MOST_SMALL_NODES && !scene.closeUp) return new Overview(box, scene);
  const closeUp = new CloseUp(box, scene, 1);
  const smallestFont = scene.words || scene.labels.length <= 3 ? 0.72 : 1;
  const isLegible = closeUp.fittingFont >= smallestFont * box.em;
  const mayBeDragged = scene.named || scene.panels.length === 1;
  if (scene.closeUp && (closeUp.fits || mayBeDragged)) return closeUp;
  return isLegible && !scene.sparse ? closeUp : new Overview(box, scene);
}

/** @param {Scene} scene @param {Geometry} geometry */
export function layerFor(scene, geometry) {
  if (geometry.hasAllNumbers) return new NodeLayer(scene, geometry);
  const { length } = scene.nodes;
  const layer = new (length > MOST_SEPARATE_NODES ? SketchLayer : FlowLayer)(scene, geometry);
  layer.element.classList.toggle("of-many-words", scene.words && length > 2 * MOST_SMALL_NODES);
  return layer;
}

/** Returns the node near a point, or -1. @param {Scene} scene @param {Geometry} geometry @param {number} x @param {number} y */
export function nodeNear({ nodes }, geometry, x, y) {
  let nearest = -1;
  let reach = Math.max(geometry.nodeHeight / 2 + 1, 0.7 * geometry.font);
  nodes.forEach((node, index) => {
    if (node.isMore) return;
    // In an overview, a node's band counts as the node.
    const parent = geometry.hasAllNumbers ? node : (nodes[node.parent] ?? node);
    const [from, to] = [geometry.x(parent), geometry.x(node)];
    const along = to > from ? clamp((x - from) / (to - from), 0.2, 1) : 1;
    const bent = along * along * (3 - 2 * along);
    const aside = Math.max(Math.abs(from + along * (to - from) - x) - geometry.nodeWidth / 2, 0);
    const distance = Math.hypot(aside, (1 - bent) * geometry.y(parent) + bent * geometry.y(node) - y);
    if (distance < reach) {
      nearest = index;
      reach = distance;
    }
  });
  return nearest;
}
