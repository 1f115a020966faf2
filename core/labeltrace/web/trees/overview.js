// Where things go, in pixels, with root and leaves in view together. Few nodes have a number.

import { clamp } from "../common/dom.js";
import { Flow, sCurve } from "./flow.js";
import { edgeName } from "./names.js";

/** @import { Box, Place, Scene } from "./types.js" */

const NARROWEST_COLUMN_EMS = 2;
const SHORTEST_FOLD = 3;
/** In columns. */
const FOLD_WIDTH = 2;
const STUB_LENGTH = 0.5;

/** Returns the runs of labels at which nothing is decided, as [first, one past the last]. @param {number[]} quiet */
function quietRuns(quiet) {
  /** @type {[number, number][]} */
  const runs = [];
  for (const label of quiet) {
    const last = runs.at(-1);
    if (last?.[1] === label) last[1]++;
    else runs.push([label, label + 1]);
  }
  return runs.filter(([first, end]) => end - first >= SHORTEST_FOLD);
}

export class Overview {
  hasAllNumbers = false;
  fits = true;
  edgeRoom = 0;

  /** @param {Box} box @param {Scene} scene */
  constructor({ width, height, em }, scene) {
    this.width = this.worldWidth = width;
    this.height = this.worldHeight = height;
    this.font = em;
    const left = 1.2 * em;
    const right = (scene.words ? 4 : 2.3) * em;
    const levels = scene.labels.length;
    this.folds = (width - left - right) / levels < NARROWEST_COLUMN_EMS * em ? quietRuns(scene.quiet) : [];
    const columns = scene.labels.map(() => 1);
    for (const [first, end] of this.folds) columns.fill(FOLD_WIDTH / (end - first), first, end);
    this.dx = (width - left - right) / columns.reduce((sum, each) => sum + each);
    this.xs = [left];
    for (const column of columns) this.xs.push(this.xs[this.xs.length - 1] + column * this.dx);

    const rows = scene.nodes.reduce((lowest, node) => Math.max(lowest, node.flowRow), 0);
    this.dy = Math.min((height - 2 * em) / Math.max(rows, 1), 3.6 * em);
    this.top = (height - rows * this.dy) / 2;
    this.nodeHeight = clamp(Math.min(0.6 * this.dy, 0.3 * this.dx), 2.5, 0.55 * em);
    this.nodeWidth = 1.5 * this.nodeHeight;
    this.flow = new Flow(scene, clamp(Math.min(1.1 * this.dy, 0.6 * this.dx), 0.6 * em, 1.7 * em));
  }

  /** @param {Place} place */
  x({ depth, isStub }) {
    const { xs } = this;
    return isStub ? xs[depth - 1] + STUB_LENGTH * (xs[depth] - xs[depth - 1]) : xs[depth];
  }

  /** @param {Place} place */
  y({ flowRow }) {
    return this.top + flowRow * this.dy;
  }

  /** @param {Place} parent @param {Place} child */
  link(parent, child) {
    const from = this.y(parent) + this.flow.offset(parent, child);
    return sCurve(this.x(parent), from, this.x(child), this.y(child));
  }

  /** @param {Partial<Place>} node @param {string} number */
  edgeText(node, number) {
    return `${edgeName(node)} ${number}`;
  }

  camera() {
    return { x: 0, y: 0 };
  }

  cameraOn() {
    return this.camera();
  }
}
