// Walks a tree with the arrow keys, for those who do not point.

import { childrenOf } from "./replay.js";

/** @import { Scene } from "./types.js" */

export const CURSOR_HELP = "Arrow keys move between nodes; Enter edits or explains an edge, or picks a node.";

/**
 * @param {Scene} scene @param {number} index @param {string} key
 * @returns {number | undefined} The node that this key leads to, if it is an arrow.
 */
export function nodeAfterKey({ nodes }, index, key) {
  const { depth, row, parent } = nodes[index];
  if (key === "ArrowLeft") return Math.max(parent, 0);
  if (key === "ArrowRight") return childrenOf(nodes, index)[0] ?? index;
  const side = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!side) return undefined;
  const beyond = nodes.flatMap((node, at) =>
    node.depth === depth && !node.isMore && side * (node.row - row) > 0 ? at : [],
  );
  return beyond.sort((a, b) => side * (nodes[a].row - nodes[b].row))[0] ?? index;
}
