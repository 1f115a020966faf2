// What nodes and edges are called, in a tree of labels or of words.

import { pathTo } from "./replay.js";

/** @import { Place, Scene } from "./types.js" */

/** Returns the text that identifies a node to Python, such as "10" or "dog/has". @param {Scene} scene @param {number} index */
export function codeOf({ nodes, words }, index) {
  return pathTo(nodes, index)
    .map((at) => nodes[at].value)
    .join(words ? "/" : "");
}

/** Returns the index of the node with this code, or -1. @param {Scene} scene @param {string} code */
export function nodeWithCode(scene, code) {
  const depth = scene.words && code ? code.split("/").length : code.length;
  return scene.nodes.findIndex((node, at) => node.depth === depth && codeOf(scene, at) === code);
}

/** @param {Partial<Place>} node */
export function edgeName({ name, value }) {
  return name ?? (value ? "yes" : "no");
}

/** Returns "sunset = yes", or a token. @param {Scene} scene @param {Partial<Place> & { depth: number }} node */
export function decisionName({ labels }, node) {
  return node.name ?? `${labels[node.depth - 1]} = ${edgeName(node)}`;
}

/** Returns the last few decisions that lead to a node, as in "beach, not sunset". @param {Scene} scene @param {number} index @param {number} most */
export function nodeName({ nodes, labels, words, separator }, index, most) {
  const names = pathTo(nodes, index).map((at) => {
    const { name, depth, value, isMore } = nodes[at];
    return isMore ? "…" : (name ?? `${value ? "" : "not "}${labels[depth - 1]}`);
  });
  const shown = names.length > most ? ["…", ...names.slice(-most)] : names;
  return shown.join(words ? separator : ", ") || "root";
}

/** Returns the signs in which the scene's numbers are combined. @param {Scene} scene */
export function termsOf({ costs }) {
  return costs
    ? { times: "+", h: "h", measure: "g + h", sign: "≥", neutral: "0" }
    : { times: "×", h: "ĥ", measure: "g × ĥ", sign: "≤", neutral: "1" };
}
