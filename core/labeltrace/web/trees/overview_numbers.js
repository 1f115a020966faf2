// Which numbers an overview prints: those that the present step uses.

import { Callouts } from "./callouts.js";
import { childrenOf, focusOf, isFinished, pathTo } from "./replay.js";

/** @import { Geometry, Picture, Replay, Scene } from "./types.js" */

const NOTED_OPEN_NODES = 2;
const NOTED_CHILDREN = 3;
const MOST_SPARE_WORDS = 40;

/**
 * @param {Scene} scene @param {Geometry} geometry @param {Replay} replay @param {number} frame
 * @param {Picture} picture @param {boolean} isExplaining
 */
export function overviewNumbers(scene, geometry, replay, frame, { stateOf, nodeOf, boundOf }, isExplaining) {
  const { nodes, editable, words } = scene;
  const callouts = new Callouts(geometry);
  const done = new Set([-1]);
  /** @param {number} index @param {string} role */
  const note = (index, role = "", state = stateOf(index)) => {
    if (done.has(index)) return null;
    done.add(index);
    const bound = state === "open" || state === "cut" ? boundOf(index) : undefined;
    const { g, name, isMore } = nodeOf(index);
    const number = bound && bound.slice(1) !== g ? bound : g;
    const text = isMore ? (name ?? "") : `${name ?? ""} ${number}`.trim();
    return callouts.add(nodes[index], text, state, { [isMore ? "data-more" : "data-node"]: index, "data-role": role });
  };
  /** @param {number[]} indices @param {string} role */
  const noteChoice = (indices, role) => {
    const spots = indices.map((index) => note(index, role));
    spots.forEach((spot, at) => {
      if (!spot || words) return; // a token's callout is wide enough
      const node = nodes[indices[at]];
      callouts.edgeTab(spot, nodes[node.parent], node, indices[at], geometry.edgeText(node, node.edge));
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
    if (words) for (const index of [focus, miss.optimum].flatMap((leaf) => pathTo(nodes, leaf))) note(index);
    return callouts.elements;
  }
  note(focus);
  for (const index of scene.lit) note(index, "fork");
  if (words) for (const index of pathTo(nodes, focus)) note(index);
  const children = childrenOf(nodes, focus).filter((index) => stateOf(index) !== "unseen");
  noteChoice(
    children.filter((index, at) => at < NOTED_CHILDREN || nodes[index].isMore),
    "",
  );
  note(frames[frame].best);
  let wanted = NOTED_OPEN_NODES;
  for (const { node } of replay.met) {
    if (!wanted) break;
    if (stateOf(node) !== "open" || nodes[node].isMore) continue;
    note(node);
    wanted--;
  }
  if (words) {
    // Words are what the tree is about, so the likeliest others stand wherever there is room.
    callouts.mayMove = false;
    const known = replay.met.filter(
      ({ node, more }) => !more && (stateOf(node) !== "unseen" || !scene.sparse),
    );
    for (const { node } of known.slice(0, MOST_SPARE_WORDS)) note(node);
    return callouts.elements;
  }
  // Whoever types a tree in wants to see what is there. Each no is the rest.
  for (const [index, node] of editable && !frame ? nodes.entries() : []) {
    if (node.value && node.depth) callouts.onEdge(nodes[node.parent], node, index, node.edge);
  }
  return callouts.elements;
}
