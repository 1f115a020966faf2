// Reads a recorded search: which frame belongs to a time, and what state a node has in it.

/** @import { MetNode, Replay, State, TreeNode } from "./types.js" */

/** @typedef {"nodes" | "evaluations"} Clock */

/** @param {Replay} replay @param {Clock} clock @param {number} frame */
export function timeOfFrame(replay, clock, frame) {
  return clock === "nodes" ? frame : replay.frames[frame].evaluations;
}

/** Returns the last frame that the search has reached at this time. @param {Replay} replay @param {Clock} clock @param {number} time */
export function frameAtTime(replay, clock, time) {
  if (clock === "nodes") return Math.min(time, replay.frames.length - 1);
  return replay.frames.findLastIndex((frame) => frame.evaluations <= time);
}

/** Returns every time at which some panel moves. @param {Replay[]} replays @param {Clock} clock */
export function momentsOf(replays, clock) {
  const times = replays.flatMap((replay) =>
    replay.frames.map((_, frame) => timeOfFrame(replay, clock, frame)),
  );
  return [...new Set([0, ...times])].sort((a, b) => a - b);
}

/** @param {MetNode | undefined} met @param {number} frame @returns {State} */
export function restingState(met, frame) {
  if (!met || met.open > frame || frame >= (met.gone ?? Infinity)) return "unseen";
  if (frame >= (met.cut ?? Infinity)) return "cut";
  if (frame >= (met.parked ?? Infinity) && frame < (met.resumed ?? Infinity)) return "parked";
  if (frame >= (met.explored ?? Infinity)) return "explored";
  return frame >= (met.held ?? Infinity) ? "held" : "open";
}

/** Returns each node's entry. Of the several for unmet tokens, it is the one of this frame. @param {Replay} replay @param {number} frame */
export function metAt({ met }, frame) {
  const entries = met.filter((entry) => !entry.more || restingState(entry, frame) !== "unseen");
  return new Map(entries.map((entry) => [entry.node, entry]));
}

/** @param {Replay} replay @param {number} frame */
export function isFinished(replay, frame) {
  return frame === replay.frames.length - 1 && !replay.unanswered;
}

/** Returns the node just taken or, at the end, the answer. @param {Replay} replay @param {number} frame */
export function focusOf(replay, frame) {
  const { node, best } = replay.frames[frame];
  return isFinished(replay, frame) ? best : node;
}

/** Returns the nodes from below the root down to `index`. @param {TreeNode[]} nodes @param {number} index */
export function pathTo(nodes, index) {
  const path = [];
  for (let at = index; at > 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** Returns a node's children from the top. @param {TreeNode[]} nodes @param {number} index */
export function childrenOf(nodes, index) {
  const children = nodes.flatMap((node, at) => (node.parent === index ? at : []));
  return children.sort((a, b) => nodes[a].row - nodes[b].row);
}

/** Returns each factor of a node's ĥ, with its route. @param {TreeNode} node @param {MetNode | undefined} met @param {Replay} replay */
export function factorsOf(node, met, { lookAhead }) {
  return met?.factors ?? (node.factors ?? []).slice(0, lookAhead);
}
