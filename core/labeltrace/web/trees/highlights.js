// What is drawn over a tree to explain it: the edges behind a bound, or the branch that was lost.

import { svg } from "../common/dom.js";
import { pathTo } from "./replay.js";

/** @import { Geometry, Miss, Place, Scene } from "./types.js" */

/** @param {Scene} scene @param {Geometry} geometry @param {number[]} indices @param {string} kind */
function litLinks({ nodes }, geometry, indices, kind) {
  const d = indices.map((index) => geometry.link(nodes[nodes[index].parent], nodes[index])).join("");
  return svg("path", { class: `lit ${kind}`, d });
}

/** @param {Geometry} geometry @param {Place} place @param {string} kind */
function ring(geometry, place, kind) {
  const margin = kind === "optimum" ? 0 : geometry.font; // an outline would cross its neighbours
  const [width, height] = geometry.hasAllNumbers
    ? [geometry.nodeWidth + 0.6 * margin, geometry.nodeHeight + 0.5 * margin]
    : [20, 16];
  return svg("rect", {
    class: `lit ${kind}`,
    x: geometry.x(place) - width / 2,
    y: geometry.y(place) - height / 2,
    width,
    height,
    rx: 5,
  });
}

/** @param {Scene} scene @param {Geometry} geometry @param {Miss} miss @param {number} answer */
export function missHighlight(scene, geometry, miss, answer) {
  const { nodes } = scene;
  const beyond = pathTo(nodes, miss.optimum).slice(nodes[miss.lost].depth);
  const paths = [
    litLinks(scene, geometry, pathTo(nodes, answer).slice(nodes[miss.lost].depth), "taken-path"),
    litLinks(scene, geometry, beyond, "lost-path"),
  ];
  if (!geometry.hasAllNumbers) return paths;
  return [
    ...paths,
    ring(geometry, nodes[miss.lost], "lost"),
    ...(miss.rival < 0 ? [] : [ring(geometry, nodes[miss.rival], "rival")]),
  ];
}

/** Outlines the better leaf that a search missed. An overview has a callout for it. @param {Scene} scene @param {Geometry} geometry @param {number} index */
export function optimumRing({ nodes }, geometry, index) {
  return index >= 0 && geometry.hasAllNumbers ? [ring(geometry, nodes[index], "optimum")] : [];
}

/** Marks the nodes that a question is about. @param {Scene} scene @param {Geometry} geometry */
export function litNodes({ nodes, lit }, geometry) {
  return lit.map((index) => ring(geometry, nodes[index], "asked"));
}

/**
 * Returns highlights for the path to a node, and for the edge behind each factor of its ĥ.
 * @param {Scene} scene @param {Geometry} geometry @param {number} index @param {[string, number][]} factors
 */
export function pointerHighlight(scene, geometry, index, factors) {
  const children = new Map(scene.nodes.map((node, at) => [2 * node.parent + Number(node.value), at]));
  // Tokens have no routes.
  const factorEdges = (scene.words ? [] : factors).map(([factor, route]) =>
    factorEdge(scene, geometry, children, index, scene.routes[route], factor),
  );
  const node = scene.nodes[index];
  const number = svg("text", { class: "g", x: geometry.x(node), y: geometry.y(node) }, node.g);
  return [
    litLinks(scene, geometry, pathTo(scene.nodes, index), "pointed"),
    ring(geometry, node, "pointed"),
    ...(geometry.hasAllNumbers ? [number] : []),
    ...factorEdges.map(({ approach }) => approach),
    ...factorEdges.map(({ edge }) => edge),
  ];
}

/**
 * Draws the route from a node down to a factor's edge, unfolding any folded branch on the way.
 * @param {Scene} scene @param {Geometry} geometry @param {Map<number, number>} children
 * @param {number} start @param {string} route @param {string} factor
 */
function factorEdge({ nodes }, geometry, children, start, route, factor) {
  /** @type {Place[]} */
  const places = [nodes[start]];
  /** @type {number | undefined} */
  let index = start;
  for (const value of route.slice(nodes[start].depth)) {
    const { depth, row, flowRow } = places[places.length - 1];
    const turn = value === "1" ? -0.25 : 0.25;
    index = index === undefined ? undefined : children.get(2 * index + Number(value));
    places.push(
      index === undefined ? { depth: depth + 1, row: row + turn, flowRow: flowRow + turn } : nodes[index],
    );
  }
  const links = places.slice(1).map((place, at) => geometry.link(places[at], place));
  const across = places
    .slice(1, -1)
    .map((place) =>
      geometry.hasAllNumbers && !("g" in place)
        ? `M${geometry.x(place) - geometry.nodeWidth / 2} ${geometry.y(place)}h${geometry.nodeWidth}`
        : "",
    );
  const last = places[places.length - 1];
  const edge = svg("g", { class: "supplier" }, svg("path", { class: "lit", d: links.pop() ?? "" }));
  if (geometry.hasAllNumbers) {
    const [x, y] = [geometry.x(last) - (geometry.nodeWidth + geometry.edgeRoom) / 2, geometry.y(last)];
    const text = geometry.edgeText({ value: Number(route.at(-1)) }, factor);
    const [width, height] = [(0.46 * text.length + 0.7) * geometry.font, 1.25 * geometry.font];
    const top = y - 1.25 * geometry.font;
    edge.append(
      svg("rect", { x: x - width / 2, y: top, width, height, rx: 4 }),
      svg("text", { x, y: top + height / 2 }, text),
    );
  }
  return { approach: svg("path", { class: "lit approach", d: [...links, ...across].join("") }), edge };
}
