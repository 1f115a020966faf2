// Where things go, in pixels, in a tree with all its numbers. It runs left to right, one column for each label.

import { clamp } from "../common/dom.js";
import { Flow, sCurve } from "./flow.js";
import { edgeName } from "./names.js";

/** @import { Box, Place, Scene, TreeNode } from "./types.js" */

// Sizes in units of the tree's font.
export const LETTER_WIDTH = 0.5;
export const NODE_HEIGHT = 1.32;
const MIN_BEND = 0.9;
const MIN_ROW = 1.42;
const FOLLOWED_ROW = 1.8;
const WORD_WIDTH = 1.8;
// A phone is held close, and dragging a tree on it is hard.
const PHONE_WIDTH_PX = 420;
const SMALLEST_PHONE_FONT_PX = 10.5;

export class CloseUp {
  hasAllNumbers = true;
  /** @type {[number, number][]} */
  folds = [];

  /** @param {Box} box @param {Scene} scene @param {number} zoom 1 is the natural size. */
  constructor({ width, height, em }, scene, zoom) {
    const { nodes } = scene;
    this.width = width;
    this.height = height;
    const most = (/** @type {number[]} */ sizes) => sizes.reduce((a, b) => Math.max(a, b));
    const levels = scene.labels.length;
    const rows = 1 + most(nodes.map(({ row }) => row));
    const gutter = scene.named ? 0.55 * levels + 0.7 : 0;
    const nodeEms = LETTER_WIDTH * Math.max(most(nodes.map(({ g }) => g.length)), 5) + 0.75;
    /** A token stands on its edge. The text for unmet tokens runs on over their node. @param {TreeNode} node */
    const edgeWidth = ({ name, edge, isMore }) =>
      isMore
        ? 0.86 * LETTER_WIDTH * (name ?? "").length - nodeEms
        : LETTER_WIDTH * ((name ? name.length + 1 : 0) + edge.length);
    const edgeEms = most(nodes.map(edgeWidth)) + 0.2;
    const wordEms = scene.words ? 0 : WORD_WIDTH;
    const column = nodeEms + edgeEms + MIN_BEND;
    const ends = nodeEms + 1.2 + gutter;
    /** The largest font size at which the whole tree is in view. */
    this.fittingFont = Math.min(width / (levels * column + ends), height / ((rows + 0.35) * MIN_ROW));
    // Shrink a little to show a whole tree; beyond that, stay readable and follow the search.
    const isFollowed = this.fittingFont < (width < PHONE_WIDTH_PX ? SMALLEST_PHONE_FONT_PX : 0.72 * em);
    const roomyFont = clamp(width / (levels * (column + wordEms) + ends), em, 1.6 * em);
    this.font = zoom * (isFollowed ? em : Math.min(this.fittingFont, roomyFont));
    this.nodeWidth = nodeEms * this.font;
    this.nodeHeight = NODE_HEIGHT * this.font;

    const [marginX, marginY] = [ends * this.font, 1.35 * MIN_ROW * this.font];
    const row = (isFollowed ? FOLLOWED_ROW : MIN_ROW) * this.font;
    this.dx = Math.max(
      Math.min((width - marginX) / levels, (scene.words ? 22 : 15) * em),
      column * this.font,
    );
    this.dy = Math.max(Math.min((height - marginY) / Math.max(rows - 1, 1), 4 * em), row);
    this.worldWidth = Math.max(width, levels * this.dx + marginX);
    this.worldHeight = Math.max(height, (rows - 1) * this.dy + marginY);
    this.left = (this.worldWidth - levels * this.dx - gutter * this.font) / 2;
    this.top = (this.worldHeight - (rows - 1) * this.dy) / 2 + 0.15 * this.font;
    this.fits = this.worldWidth <= width + 1 && this.worldHeight <= height + 1;

    const between = this.dx - this.nodeWidth;
    this.hasWords = scene.words || between >= (edgeEms + wordEms + MIN_BEND) * this.font;
    /** The room for an edge's label, between the bend and the child. */
    this.edgeRoom = (edgeEms + (this.hasWords ? wordEms : 0)) * this.font;
    this.flow = new Flow(scene, (scene.words ? 0.5 : 1) * this.font); // their rows are closer;
  }

  /** @param {Place} place */
  x({ depth }) {
    return this.left + depth * this.dx;
  }

  /** @param {Place} place */
  y({ row }) {
    return this.top + row * this.dy;
  }

  /** Returns an edge's label, with "yes" or "no" where there is room. @param {Partial<Place>} node @param {string} number */
  edgeText(node, number) {
    return this.hasWords ? `${edgeName(node)} ${number}` : number;
  }

  /** Returns the path of the band from a parent to its child. @param {Place} parent @param {Place} child */
  link(parent, child) {
    const [start, end] = [this.x(parent) + this.nodeWidth / 2, this.x(child) - this.nodeWidth / 2];
    const from = this.y(parent) + this.flow.offset(parent, child);
    return `${sCurve(start, from, end - this.edgeRoom, this.y(child))}H${end}`;
  }

  /** Returns the nearest camera position that keeps the view inside the drawing. @param {number} x @param {number} y */
  camera(x, y) {
    // Whole pixels keep text sharp.
    return {
      x: Math.round(clamp(x, 0, this.worldWidth - this.width)),
      y: Math.round(clamp(y, 0, this.worldHeight - this.height)),
    };
  }

  /**
   * Returns the camera position that shows a node with room for its children, and the others if they fit.
   * @param {Place} place
   * @param {Place[]} others
   */
  cameraOn(place, others) {
    const ahead = Math.max(0.35 * this.width, Math.min(this.dx + this.nodeWidth, this.width / 2));
    const notch = this.height / 4; // small moves up and down leave the picture still
    const calm = Math.round((this.y(place) - this.height / 2) / notch) * notch;
    const heights = [place, ...others].map((each) => this.y(each));
    const lowest = Math.max(...heights) + this.font - this.height;
    const highest = Math.min(...heights) - 1.7 * this.font;
    const squeezed = lowest - highest < this.font ? (lowest + highest) / 2 : this.y(place) - this.height / 2;
    const top = lowest <= highest ? clamp(calm, lowest, highest) : squeezed;
    return this.camera(this.x(place) + ahead - this.width, top);
  }
}
