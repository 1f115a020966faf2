// Under the trees: the key to their shapes, and the ways to look at them.

import { button, clamp, html, setText } from "../common/dom.js";
import { markUnusedKeys, stateLegend } from "./legend.js";
import { CURSOR_HELP } from "./node_cursor.js";

/** @import { Geometry, Scene } from "./types.js" */

const ZOOM_STEP = 1.3;
const MAX_ZOOM = 2.5;

export class ViewBar {
  /** Null, unless all numbers are asked for. @type {number | null} */
  zoom = null;
  isOneTree = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.legend = stateLegend();
    this.hint = html("span", { class: "hint" });
    this.clickHint = html("span");
    const toggleNumbers = () => this.#set(this.zoom === null ? 1 : null, false);
    this.allNumbers = button("Show all numbers", toggleNumbers, "Show all numbers");
    this.oneTree = button("One tree for all searches", () => this.#set(null, !this.isOneTree), "One tree");
    this.zoomOut = button("Zoom out", () => this.zoomBy(1 / ZOOM_STEP), "−");
    this.zoomIn = button("Zoom in", () => this.zoomBy(ZOOM_STEP), "+");
    const help = html("span", { class: "hint for-keys" }, CURSOR_HELP);
    const buttons = [this.zoomOut, this.zoomIn, this.allNumbers, this.oneTree];
    this.element = html("div", { class: "key" }, this.legend, this.hint, help, ...buttons);
  }

  /** @param {Scene} scene */
  describe(scene) {
    let click = scene.workings ? "Click an edge to see why." : "";
    if (scene.editable) click = "Click an edge to edit it.";
    setText(this.clickHint, click);
    const rule = scene.words ? "Thick is likely. " : "Up is yes; thick is likely. ";
    const reshaped = scene.reshaping ? html("b", {}, `Edges reshaped: ${scene.reshaping}.`) : this.clickHint;
    this.hint.replaceChildren(scene.costs ? "Numbers are costs, −log p. " : rule, reshaped);
    markUnusedKeys(this.legend, scene);
    this.oneTree.hidden = scene.panels.filter(({ replay }) => replay).length < 2;
    this.isOneTree &&= !this.oneTree.hidden;
  }

  /** @param {Geometry | undefined} geometry Of the trees in view. */
  show(geometry) {
    const hasAll = this.zoom !== null;
    this.allNumbers.setAttribute("aria-pressed", String(hasAll));
    this.allNumbers.hidden = !hasAll && (geometry?.hasAllNumbers ?? true);
    this.oneTree.setAttribute("aria-pressed", String(this.isOneTree));
    this.clickHint.hidden = this.isOneTree;
    this.zoomOut.hidden = this.zoomIn.hidden = !hasAll;
    this.zoomIn.disabled = this.zoom === MAX_ZOOM;
  }

  /** Zooms in or out. Zooming out from the natural size returns to the overview. @param {number} factor */
  zoomBy(factor) {
    if (this.zoom === null) this.#set(factor > 1 ? 1 : null, false);
    else this.#set(this.zoom === 1 && factor < 1 ? null : clamp(this.zoom * factor, 1, MAX_ZOOM), false);
  }

  /** @param {number | null} zoom @param {boolean} isOneTree */
  #set(zoom, isOneTree) {
    this.zoom = zoom;
    this.isOneTree = isOneTree;
    this.onChange();
  }
}
