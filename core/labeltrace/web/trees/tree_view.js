// One panel's window on the tree: it follows the search, and can be dragged and pointed at.

import { CloseUp } from "./close_up.js";
import { columnNames, foldStrips } from "./columns.js";
import { html, svg } from "../common/dom.js";
import { litNodes, missHighlight, optimumRing, pointerHighlight } from "./highlights.js";
import { layerFor, nodeNear, usualGeometry } from "./layouts.js";
import { codeOf, nodeWithCode } from "./names.js";
import { CURSOR_HELP, nodeAfterKey } from "./node_cursor.js";
import { overviewNumbers } from "./overview_numbers.js";
import { Overview } from "./overview.js";
import { childrenOf, factorsOf, focusOf, isFinished, metAt, pathTo, restingState } from "./replay.js";
import { offscreenNodes } from "./offscreen_nodes.js";
import { sentenceLine } from "./sentence.js";
import { voteBadges } from "./vote_badges.js";

/** @import { Geometry, Replay, Scene, State } from "./types.js" */

/**
 * @typedef {object} TreeListener
 * @property {(view: TreeView, index: number) => void} point -1 when the pointer leaves a node.
 * @property {(view: TreeView, index: number) => void} choose A click or Enter on a node or on its edge.
 * @property {(view: TreeView, index: number) => void} edit
 * @property {(factor: number) => void} zoom
 */

const DRAG_THRESHOLD_PX = 4;
const GLIDE_MS = 280; // as in tree.css
const MOST_MENTIONED_CHILDREN = 2;

export class TreeView {
  #frame = 0;
  #explainingMiss = false;
  /** @type {number | null} */
  #zoom = null;
  #shownAt = 0;
  #pointedAt = -1;
  #cursor = 0;
  #camera = { x: 0, y: 0 };
  /** @type {{ x: number, y: number, moved: boolean } | null} */
  #drag = null;
  /** @type {{ geometry: Geometry, layer: ReturnType<typeof layerFor> } | null} */
  #fitted = null;

  /** @param {Scene} scene @param {Replay} replay @param {TreeListener} listener */
  constructor(scene, replay, listener) {
    this.scene = scene;
    this.replay = replay;
    this.listener = listener;
    this.met = metAt(replay, 0);
    this.columns = html("div", { class: "columns" });
    this.overlay = svg("g", { class: "overlay" });
    this.underlay = svg("g");
    this.notes = svg("g");
    this.canvas = svg("svg");
    // The camera moves an HTML box: moving anything inside the SVG would lay out all its text again.
    this.world = html("div", { class: "world" }, this.canvas);
    this.window = html(
      "div",
      { class: "window", tabindex: 0, role: "application", "aria-label": `Probability tree. ${CURSOR_HELP}` },
      this.world,
    );
    this.element = html(
      "div",
      { class: "tree" },
      html("div", { class: "column-strip" }, this.columns),
      this.window,
    );
    this.#listen();
  }

  get geometry() {
    return this.#fitted?.geometry;
  }

  /** @param {number} index */
  restingStateOf(index) {
    return restingState(this.met.get(index), this.#frame);
  }

  /** Lays the tree out for the window's present size. @param {number | null} zoom Null, unless all numbers are asked for. @returns {void} */
  fit(zoom) {
    this.#zoom = zoom;
    const { scene } = this;
    const box = {
      width: this.window.clientWidth,
      height: this.window.clientHeight,
      em: parseFloat(getComputedStyle(this.element).fontSize),
    };
    if (!box.width || !box.height) return;
    const wanted = zoom === null ? usualGeometry(box, scene) : new CloseUp(box, scene, zoom);
    const geometry = this.#explainingMiss && !wanted.fits ? new Overview(box, scene) : wanted;
    const layer = layerFor(scene, geometry);
    this.#fitted = { geometry, layer };
    this.canvas.style.cssText = `font-size: ${geometry.font}px; width: ${geometry.worldWidth}px; height: ${geometry.worldHeight}px`;
    this.element.classList.toggle("pannable", !geometry.fits);
    const [under, over] = geometry.hasAllNumbers
      ? [this.underlay, layer.element]
      : [layer.element, this.underlay];
    this.canvas.replaceChildren(...foldStrips(geometry), under, over, this.overlay, this.notes);
    if (!scene.words) this.columns.replaceChildren(...columnNames(scene, geometry, box.em));
    if (this.window.clientHeight < box.height) return this.fit(zoom); // the names took a second line
    this.#follow(false);
  }

  /** @param {number} frame @param {boolean} explainingMiss */
  show(frame, explainingMiss) {
    this.#frame = frame;
    if (this.scene.words) {
      this.met = metAt(this.replay, frame);
      this.columns.replaceChildren(sentenceLine(this.scene, this.replay.frames[frame].text ?? ""));
    }
    const needsOtherView =
      explainingMiss !== this.#explainingMiss && (this.#zoom !== null || this.scene.closeUp);
    this.#explainingMiss = explainingMiss;
    if (needsOtherView) return this.fit(this.#zoom);
    const now = performance.now();
    this.#follow(now - this.#shownAt > GLIDE_MS); // a glide would lag behind quicker steps
    this.#shownAt = now;
  }

  /** @param {boolean} glide */
  #follow(glide) {
    if (!this.#fitted) return;
    const [focus, ...others] = this.#mentionedNodes().map((index) => this.scene.nodes[index]);
    this.#point(-1);
    this.#moveTo(this.#fitted.geometry.cameraOn(focus, others), glide);
    this.#highlight();
  }

  get #miss() {
    return this.#explainingMiss ? this.replay.miss : null;
  }

  /** Returns the nodes that the present sentence is about, the main one first. */
  #mentionedNodes() {
    const miss = this.#miss;
    if (miss) return [miss.lost, miss.rival].filter((index) => index >= 0);
    const focus = Math.max(focusOf(this.replay, this.#frame), 0);
    if (this.#frame === 0 && this.scene.sparse) return [focus];
    return [focus, ...childrenOf(this.scene.nodes, focus).slice(0, MOST_MENTIONED_CHILDREN)];
  }

  /** @param {{ x: number, y: number }} camera @param {boolean} mayGlide */
  #moveTo(camera, mayGlide) {
    if (!this.#fitted) return;
    const { geometry, layer } = this.#fitted;
    // A glide passes over everything between the two views, so a long way is jumped instead.
    const near =
      Math.abs(camera.x - this.#camera.x) < geometry.width &&
      Math.abs(camera.y - this.#camera.y) < geometry.height;
    const from = mayGlide && near ? this.#camera : camera;
    this.element.classList.toggle("gliding", from !== camera);
    this.#camera = camera;
    this.world.style.transform = `translate(${-camera.x}px, ${-camera.y}px)`;
    if (!this.scene.words) this.columns.style.transform = `translateX(${-camera.x}px)`;
    const margin = geometry.nodeHeight;
    const area = {
      left: Math.min(from.x, camera.x) - geometry.nodeWidth,
      right: Math.max(from.x, camera.x) + geometry.width,
      top: Math.min(from.y, camera.y) - margin,
      bottom: Math.max(from.y, camera.y) + geometry.height + margin,
    };
    const focus = focusOf(this.replay, this.#frame);
    const finished = isFinished(this.replay, this.#frame);
    this.element.classList.toggle("finished", finished);
    /** @param {number} index @returns {State} */
    const stateOf = (index) => {
      const state = this.restingStateOf(index);
      if (index !== focus || state === "parked") return state;
      return finished ? "answer" : "current";
    };
    const { scene } = this;
    const optimum = finished || this.#explainingMiss ? (this.replay.miss?.optimum ?? -1) : -1;
    const picture = {
      stateOf,
      nodeOf: (/** @type {number} */ index) => ({ ...scene.nodes[index], ...this.met.get(index)?.more }),
      boundOf: (/** @type {number} */ index) => {
        const bound = this.met.get(index)?.priority;
        return bound && `${this.replay.boundSign}${bound}`;
      },
      path: new Set(pathTo(scene.nodes, focus)),
      optimum,
      revealed: new Set([...pathTo(scene.nodes, optimum), ...scene.lit]),
      area,
    };
    layer.draw(picture);
    this.notes.replaceChildren(
      ...(geometry.hasAllNumbers
        ? offscreenNodes(scene, geometry, picture, this.#drag?.moved ? [] : this.#mentionedNodes(), camera.y)
        : overviewNumbers(scene, geometry, this.replay, this.#frame, picture, this.#explainingMiss)),
      ...optimumRing(scene, geometry, optimum),
      ...voteBadges(scene, geometry),
    );
  }

  #highlight() {
    if (!this.#fitted) return;
    const { scene, replay } = this;
    const { geometry } = this.#fitted;
    const met = this.met.get(this.#pointedAt);
    const factors = met?.h ? factorsOf(scene.nodes[met.node], met, replay) : [];
    const miss = this.#miss;
    const answer = replay.frames[replay.frames.length - 1].best;
    this.underlay.replaceChildren(
      ...(miss ? missHighlight(scene, geometry, miss, answer) : litNodes(scene, geometry)),
    );
    this.overlay.replaceChildren(
      ...(this.#pointedAt < 0 ? [] : pointerHighlight(scene, geometry, this.#pointedAt, factors)),
    );
    this.element.classList.toggle(
      "dimmed",
      factors.length > 0 && !scene.nodes[this.#pointedAt].isLeaf && !scene.words,
    );
  }

  /** @param {number} index */
  #point(index) {
    if (index === this.#pointedAt) return;
    this.#pointedAt = index;
    this.#highlight();
    this.listener.point(this, index);
  }

  /** Returns where a node is on the screen. @param {number} index */
  anchorOf(index) {
    const { left, top } = this.window.getBoundingClientRect();
    const node = this.scene.nodes[index];
    return {
      x: left + (this.geometry?.x(node) ?? 0) - this.#camera.x,
      y: top + (this.geometry?.y(node) ?? 0) - this.#camera.y,
    };
  }

  /** Returns the edge's number under the pointer. In a dense tree it is taller than its edge. @param {MouseEvent} event */
  #numberUnder({ clientX, clientY }) {
    return [...this.notes.querySelectorAll(".edge-number")].find((number) => {
      const { left, right, top, bottom } = number.getBoundingClientRect();
      return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
    });
  }

  /** @param {MouseEvent} event */
  #nodeUnder(event) {
    const { geometry } = this;
    if (!geometry) return -1;
    const { left, top } = this.window.getBoundingClientRect();
    const [x, y] = [event.clientX - left + this.#camera.x, event.clientY - top + this.#camera.y];
    const named =
      this.#numberUnder(event) ?? (event.target instanceof Element && event.target.closest("[data-node]"));
    if (named) return Number(named.getAttribute("data-node"));
    return nodeNear(this.scene, geometry, x, y);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const drag = this.#drag;
    const { geometry } = this;
    if (!drag || !geometry || !event.buttons) return this.#point(this.#nodeUnder(event));
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moved && Math.hypot(dx, dy) < DRAG_THRESHOLD_PX) return;
    this.window.setPointerCapture(event.pointerId); // which also keeps the drag from clicking an edge
    this.#drag = { x: event.clientX, y: event.clientY, moved: true };
    this.#point(-1);
    this.#moveTo(geometry.camera(this.#camera.x - dx, this.#camera.y - dy), false);
  }

  /** The node that the keyboard is on, by its code, which outlives a new scene. */
  get cursor() {
    return codeOf(this.scene, this.#cursor);
  }

  /** @param {string} code */
  focusOn(code) {
    this.#cursor = Math.max(nodeWithCode(this.scene, code), 0);
    this.window.focus({ preventScroll: true });
  }

  /** Lights the path to a node, or none. @param {string | null} code */
  light(code) {
    const index = code === null ? -1 : nodeWithCode(this.scene, code);
    const lit = index < 0 || !this.geometry ? [] : pointerHighlight(this.scene, this.geometry, index, []);
    this.overlay.replaceChildren(...lit);
  }

  /** @param {number} index */
  #moveCursor(index) {
    this.#cursor = index;
    if (this.geometry) this.#moveTo(this.geometry.cameraOn(this.scene.nodes[index], []), false);
    this.#point(index);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const next = nodeAfterKey(this.scene, this.#cursor, event.key);
    if (event.key === "Escape") return this.#point(-1);
    if (next === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (next !== undefined) this.#moveCursor(next);
    else if (this.#cursor && this.scene.editable) this.listener.edit(this, this.#cursor);
    else if (this.#cursor) this.listener.choose(this, this.#cursor);
  }

  #listen() {
    const area = this.window;
    // A click leaves the arrows with the transport: only Tab gives them to the tree.
    area.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (area.closest(".player"))?.focus({ preventScroll: true });
    });
    area.addEventListener("focus", () => this.#moveCursor(this.#cursor));
    area.addEventListener("blur", () => this.#follow(false));
    area.addEventListener("keydown", (event) => this.#onKey(event));
    area.addEventListener("pointerdown", (event) => {
      if (!this.geometry?.fits) this.#drag = { x: event.clientX, y: event.clientY, moved: false };
      this.#point(this.#nodeUnder(event));
    });
    area.addEventListener("pointermove", (event) => this.#onPointerMove(event));
    for (const end of ["pointerup", "pointercancel"]) area.addEventListener(end, () => (this.#drag = null));
    area.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#point(-1));
    area.addEventListener("click", (event) => {
      const edge = event.target instanceof Element ? event.target.closest("[data-edge]") : null;
      const node = event.target === area ? -1 : this.#nodeUnder(event); // a drag ends on the area
      if (edge && !this.#numberUnder(event)) this.listener.edit(this, Number(edge.getAttribute("data-edge")));
      else if (node > 0 && this.scene.editable && !this.geometry?.hasAllNumbers)
        this.listener.edit(this, node);
      else if (node > 0 && event.detail < 2) this.listener.choose(this, node);
    });
    /** Zooms on a pinch, which arrives as a wheel with Ctrl. The plain wheel scrolls the page. @param {WheelEvent} event */
    const onWheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.listener.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 100, 0.2)));
    };
    area.addEventListener("wheel", onWheel, { passive: false });
  }
}
