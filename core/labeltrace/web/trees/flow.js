// Thickness is probability.

/** @import { Place, Scene } from "./types.js" */

/** The best leaf keeps at least this share of the root's thickness. */
const LOG_THINNEST_ANSWER = Math.log(0.16);
const HAIRLINE_PX = 0.8;

export class Flow {
  /** @param {Scene} scene @param {number} widest The root's thickness, in pixels. */
  constructor({ nodes }, widest) {
    this.widest = widest;
    const leaves = nodes.filter((node) => node.isLeaf);
    const best = leaves.reduce((most, { logG }) => Math.max(most, logG ?? -Infinity), -Infinity);
    // In a long chain even the best leaf would vanish, so there the scale is squeezed.
    this.power = best < LOG_THINNEST_ANSWER && best > -Infinity ? LOG_THINNEST_ANSWER / best : 1;
  }

  /** @param {Place} place */
  thickness({ logG }) {
    return Math.max(this.widest * Math.exp(this.power * (logG ?? -Infinity)), HAIRLINE_PX);
  }

  /** Returns how far off its parent's middle a band starts, so that they lie side by side. @param {Place} parent @param {Place} child */
  offset(parent, child) {
    return (sideOf(child) * Math.max(this.thickness(parent) - this.thickness(child), 0)) / 2;
  }
}

/** Returns where an edge leaves its parent: from −1 at the top to 1. @param {Place} place */
export function sideOf({ side, value }) {
  return side ?? (value ? -1 : 1);
}

/** Returns a curve from one height to another, level at both ends. @param {number[]} ends From x, from y, to x, to y. */
export function sCurve(...ends) {
  const [fromX, fromY, toX, toY] = ends.map((each) => Number(each.toFixed(1)));
  const middle = ((fromX + toX) / 2).toFixed(1);
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}
