// Which numbers an overview prints: those that the present step uses.

import { Callouts } from "./callouts.js";
import { focusOf, isFinished } from "./replay.js";

/** @import { Geometry, Picture, Replay, Scene } from "./types.js" */

const NOTED_OPEN_NODES = 2;

/**
 * @param {Scene} scene @param {Geometry} geometry @param {Replay} replay @param {number} frame
 * @param {Picture} picture @param {boolean} isExplaining
 */
export function overviewNumbers(scene, geometry, replay, frame, { stateOf, boundOf }, isExplaining) {
  const { nodes, editable } = scene;
  const callouts = new Callouts(geometry);
  const done = new Set([-1]);
  /** @param {number} index @param {string} role */
  const note = (index, role = "", state = stateOf(index)) => {
    if (done.has(index)) return null;
    done.add(index);
    const bound = state === "open" || state === "cut" ? boundOf(index) : undefined;
    const text = bound && bound.slice(1) !== nodes[index].g ? bound : nodes[index].g;
    return callouts.add(nodes[index], text, state, { "data-node": index, "data-role": role });
  };
  /** @param {number[]} indices @param {string} role */
  const noteChoice = (indices, role) => {
    const spots = indices.map((index) => note(index, role));
    spots.forEach((spot, at) => {
      if (!spot) return;
      const node = nodes[indices[at]];
      callouts.edgeTab(spot, nodes[node.parent], node, indices[at], geometry.edgeText(node.value, node.edge));
    });
  };

  const { miss, frames } = replay;
  const focus = Math.max(focusOf(replay, frame), 0);
  const finished = isFinished(replay, frame);
  if (miss && (isExplaining || finished)) {
    note(frames[frames.length - 1].best, "", "answer");
    note(miss.optimum, "optimum");
    if (isExplaining) noteChoice([miss.lost, miss.rival], "fork");
    else for (const index of [miss.lost, miss.rival]) note(index, "fork");
    return callouts.elements;
  }
  const no = nodes.findIndex((node) => node.parent === focus);
  note(focus);
  if (no >= 0 && stateOf(no) !== "unseen") noteChoice([no + 1, no], "");
  note(frames[frame].best);
  let wanted = NOTED_OPEN_NODES;
  for (const { node } of replay.met) {
    if (!wanted) break;
    if (stateOf(node) !== "open") continue;
    note(node);
    wanted--;
  }
  // Whoever types a tree in wants to see what is there. Each no is the rest.
  for (const [index, node] of editable && !frame ? nodes.entries() : []) {
    if (node.value && node.depth) callouts.onEdge(nodes[node.parent], node, index, node.edge);
  }
  return callouts.elements;
}
