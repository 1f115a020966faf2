// Where things go, in pixels. The tree runs left to right, one column for each label.

import { clamp } from "../common/dom.js";

// Sizes in units of the tree's font.
const NODE_WIDTH = 3.2;
const NODE_HEIGHT = 1.32;
const MIN_COLUMN = 5.6;
const MIN_ROW = 1.5;
const ROOMY_COLUMN = 8;
const FOLLOWED_COLUMN = 6.6;
const FOLLOWED_ROW = 1.8;
const SMALLEST_LEGIBLE_PX = 8.5;

export class Geometry {
  /**
   * @param {{ width: number, height: number, em: number }} box
   * @param {{ levels: number, rows: number, gutter: number }} tree `gutter` is room beyond the leaves.
   * @param {number} zoom 1 is the natural size; 0 shrinks the whole tree into the box.
   */
  constructor({ width, height, em }, { levels, rows, gutter }, zoom) {
    this.width = width;
    this.height = height;
    const fittingFont = Math.min(
      width / (levels * MIN_COLUMN + NODE_WIDTH + 1.2 + gutter),
      height / ((rows + 0.35) * MIN_ROW),
    );
    // Shrink a little to show a whole tree; beyond that, stay readable and follow the search.
    this.followed = fittingFont < 0.72 * em;
    const roomyFont = clamp(width / (levels * ROOMY_COLUMN + NODE_WIDTH + 1.2 + gutter), em, 1.6 * em);
    const naturalFont = this.followed ? em : Math.min(fittingFont, roomyFont);
    this.minZoom = Math.min(fittingFont / naturalFont, 1);
    this.font = naturalFont * Math.max(zoom, this.minZoom);
    this.legible = this.font >= SMALLEST_LEGIBLE_PX;
    this.nodeWidth = NODE_WIDTH * this.font;
    this.nodeHeight = NODE_HEIGHT * this.font;

    const [marginX, marginY] = this.legible
      ? [this.nodeWidth + (1.2 + gutter) * this.font, 1.35 * MIN_ROW * this.font]
      : [em * 2, em];
    const whole = zoom <= this.minZoom;
    const [column, row] = this.followed ? [FOLLOWED_COLUMN, FOLLOWED_ROW] : [MIN_COLUMN, MIN_ROW];
    this.dx = Math.max(Math.min((width - marginX) / levels, 13 * em), whole ? 0 : column * this.font);
    this.dy = Math.max(
      Math.min((height - marginY) / Math.max(rows - 1, 1), 4 * em),
      whole ? 0 : row * this.font,
    );
    this.worldWidth = Math.max(width, levels * this.dx + marginX);
    this.worldHeight = Math.max(height, (rows - 1) * this.dy + marginY);
    this.left = (this.worldWidth - levels * this.dx - (this.legible ? gutter * this.font : 0)) / 2;
    this.top = (this.worldHeight - (rows - 1) * this.dy) / 2 + (this.legible ? 0.15 * this.font : 0);
    this.fits = this.worldWidth <= width + 1 && this.worldHeight <= height + 1;
  }

  /** @param {{ depth: number }} place */
  x({ depth }) {
    return this.left + depth * this.dx;
  }

  /** @param {{ row: number }} place */
  y({ row }) {
    return this.top + row * this.dy;
  }

  /** The room for an edge's label, between the fork and the child. */
  get edgeRoom() {
    return this.dx - this.nodeWidth - 0.65 * this.font;
  }

  /** An edge's label: with its word where there is room. @param {number} value @param {string} number */
  edgeText(value, number) {
    const word = this.edgeRoom >= 3.6 * this.font ? `${value ? "yes" : "no"} ` : "";
    return word + this.brief(number);
  }

  /** A bound, short enough to stand inside a node. @param {string} number */
  atMost(number) {
    return `≤${number.replace(/^0\./, ".")}`;
  }

  /** Narrow columns drop the leading zero. @param {string} number */
  brief(number) {
    return this.edgeRoom < 2.6 * this.font ? number.replace(/^0\./, ".") : number;
  }

  /**
   * The line from a parent to its child.
   * @param {{ depth: number, row: number }} parent
   * @param {{ depth: number, row: number }} child
   */
  link(parent, child) {
    const [fromX, fromY, toX, toY] = [this.x(parent), this.y(parent), this.x(child), this.y(child)];
    if (!this.legible) return `M${fromX.toFixed(1)} ${fromY.toFixed(1)}L${toX.toFixed(1)} ${toY.toFixed(1)}`;
    const end = toX - this.nodeWidth / 2;
    const bend = 0.3 * this.font;
    const turn = Math.sign(toY - fromY) * bend;
    return `M${fromX + this.nodeWidth / 2} ${fromY}H${end - this.edgeRoom}V${toY - turn}q0 ${turn} ${bend} ${turn}H${end}`;
  }

  /** A camera position that keeps the view inside the drawing. @param {number} x @param {number} y */
  camera(x, y) {
    // Whole pixels keep text sharp.
    return {
      x: Math.round(clamp(x, 0, this.worldWidth - this.width)),
      y: Math.round(clamp(y, 0, this.worldHeight - this.height)),
    };
  }

  /**
   * The camera that shows a node with room for its children, and the others too if they fit.
   * @param {{ depth: number, row: number }} place
   * @param {{ row: number }[]} others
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
