// Which numbers an overview prints: those that the present step uses.

import { Callouts } from "./callouts.js";
import { childrenOf, focusOf, isFinished, pathTo } from "./replay.js";

/** @import { Geometry, Picture, Replay, Scene } from "./types.js" */

const NOTED_OPEN_NODES = 2;
const NOTED_CHILDREN = 3;
const MOST_ROOMY_LEVELS = 6;
const MOST_SPARE_WORDS = 40;

/**
 * @param {Scene} scene @param {Geometry} geometry @param {Replay} replay @param {number} frame
 * @param {Picture} picture @param {boolean} isExplaining
 */
export function overviewNumbers(scene, geometry, replay, frame, picture, isExplaining) {
  const { stateOf, nodeOf, boundOf } = picture;
  const { nodes, editable, words } = scene;
  const callouts = new Callouts(geometry);
  const done = new Set([-1]);
  /** @param {number} index @param {string} role */
  const note = (index, role = "", state = stateOf(index)) => {
    if (done.has(index)) return null;
    done.add(index);
    const bound = state === "open" || state === "cut" ? boundOf(index) : undefined;
    const { g, name = "", isMore } = nodeOf(index);
    const number = bound && bound.slice(1) !== g ? bound : g;
    const text = isMore || role === "word" ? name : `${name} ${number}`.trim();
    const attributes = { [isMore ? "data-more" : "data-node"]: index, "data-role": role };
    const staysNear = role === "word" || (isMore && !role);
    return callouts.add(nodes[index], text, state, attributes, { staysNear });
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
  /** Names tokens without their numbers, where there is room. @param {number[]} indices */
  const noteWords = (indices) => {
    for (const index of words ? indices : []) if (index && !nodes[index].isMore) note(index, "word");
  };
  const noteFirstStub = () => {
    const index = nodes.findIndex(({ isMore, parent }) => isMore && !parent);
    if (stateOf(index) !== "unseen") note(index);
  };

  const { miss, frames } = replay;
  const focus = Math.max(focusOf(replay, frame), 0);
  if (miss && (isExplaining || isFinished(replay, frame))) {
    const answer = frames[frames.length - 1].best;
    note(answer, "", "answer");
    note(miss.optimum, "optimum");
    if (isExplaining) noteChoice([miss.lost, miss.rival], "fork");
    else if (!words) for (const index of [miss.lost, miss.rival]) note(index, "fork");
    noteWords([answer, miss.optimum].flatMap((leaf) => pathTo(nodes, leaf)));
    noteFirstStub();
    return callouts.elements;
  }
  note(focus);
  for (const index of scene.lit) note(index, "fork");
  const children = childrenOf(nodes, focus).filter((index) => stateOf(index) !== "unseen");
  noteChoice(
    children.filter((index, at) => at < NOTED_CHILDREN || nodes[index].isMore),
    "",
  );
  note(frames[frame].best);
  noteWords(pathTo(nodes, focus));
  const met = replay.met.filter(({ more }) => !more).map(({ node }) => node);
  for (const index of met.filter((each) => stateOf(each) === "open").slice(0, NOTED_OPEN_NODES)) note(index);
  if (words) {
    noteFirstStub();
    if (scene.labels.length > MOST_ROOMY_LEVELS) return callouts.elements;
    const isFew = nodes.length <= MOST_SPARE_WORDS;
    noteWords(met.filter((index) => stateOf(index) !== "unseen").slice(0, MOST_SPARE_WORDS));
    noteWords(isFew ? [...nodes.keys()] : []);
    return callouts.elements;
  }
  // Whoever types a tree in, or is asked about it, wants to see what is there. Each no is the rest.
  for (const [index, node] of (editable || scene.closeUp) && !frame ? nodes.entries() : []) {
    if (node.value && node.depth) callouts.onEdge(nodes[node.parent], node, index, node.edge);
  }
  return callouts.elements;
}
