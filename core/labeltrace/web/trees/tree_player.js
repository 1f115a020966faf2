// Several recorded searches of one tree, under one transport.

import { Announcer } from "../common/announcer.js";
import { AlonePanel } from "./alone_panel.js";
import { handwritingImage, SegmentDisplay } from "./digits.js";
import { button, html, setText } from "../common/dom.js";
import { DrawingPad } from "./drawing_pad.js";
import { EdgeEditor } from "./edge_editor.js";
import { JointView } from "./joint_view.js";
import { OwnWords } from "../common/own_words.js";
import { Panel } from "./panel.js";
import { codeOf, decisionName } from "./names.js";
import { frameAtTime, momentsOf, timeOfFrame } from "./replay.js";
import { followTheme } from "../common/theme.js";
import { Tooltip } from "./tooltip.js";
import { Transport } from "../common/transport.js";
import { ViewBar } from "./view_bar.js";
import { Waterfall } from "./waterfall.js";

/** @import { Clock } from "./replay.js" */
/** @import { Place, Send } from "../common/player_types.js" */
/** @import { TreeView } from "./tree_view.js" */
/** @import { Scene } from "./types.js" */

const MOST_ROWS_ON_A_PHONE = 18;

/** Returns the title without the sliders' settings. @param {Scene} scene */
function exampleOf({ title, reshaping }) {
  return title.replace(` (${reshaping})`, "");
}

export class TreePlayer {
  // Focusable, so that a click on it takes the keys back from the sidebar.
  element = html("div", { class: "player", "data-testid": "player", tabindex: -1 });
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Panel[]} */
  #panels = [];
  /** @type {Clock} */
  #clock = "nodes";
  /** @type {AlonePanel[]} */
  #alonePanels = [];
  /** @type {JointView | null} */
  #joint = null;
  #enlarged = -1;
  /** The titles before and after each edit, between which Undo and Redo move. @type {Set<string>} */
  #edits = new Set();
  /** The panel that is showing its miss, until time moves on. @type {{ panel: Panel, time: number } | null} */
  #explaining = null;
  #lifetime = new AbortController();

  /** @param {Send} send */
  constructor(send) {
    const { signal } = this.#lifetime;
    this.title = html("h1");
    this.caption = html("span", { "data-testid": "caption" });
    this.example = html("div", { class: "example" });
    this.grid = html("div", { class: "panels" });
    this.pad = new DrawingPad(send);
    this.viewBar = new ViewBar(() => {
      // Only a panel of its own can show a miss.
      if (this.viewBar.isOneTree && this.#explaining) this.#leaveMiss();
      this.#enlarge(this.viewBar.isOneTree ? -1 : this.#enlarged);
    });
    this.clockButtons = {
      nodes: button("Keep time by explored nodes", () => this.#setClock("nodes"), "nodes"),
      evaluations: button("Keep time by model calls", () => this.#setClock("evaluations"), "model calls"),
    };
    this.clockSwitch = html(
      "span",
      { class: "switch" },
      html("span", {}, "Time by"),
      ...Object.values(this.clockButtons),
    );
    this.transport = new Transport(this.element, () => this.#draw(), signal, this.clockSwitch);
    this.announcer = new Announcer();
    this.tooltip = new Tooltip(this.element);
    this.waterfall = new Waterfall(this.element, signal);
    this.editor = new EdgeEditor(this.element, send, signal);
    this.words = new OwnWords();
    const about = html("div", { class: "about" }, this.words.element, this.title, " ", this.caption);
    this.heading = html("div", { class: "heading" }, this.example, about);
    this.element.append(
      this.heading,
      this.transport.element,
      html("div", { class: "workings" }, this.pad.element, this.grid),
      this.viewBar.element,
      this.waterfall.element,
      this.tooltip.element,
      this.editor.element,
      this.announcer.element,
    );
    document.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#enlarged >= 0 && this.#enlarge(-1),
      { signal },
    );
    const resizes = new ResizeObserver(() => this.#fit());
    resizes.observe(this.grid);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** Draws a scene. It is safe to call again with the same one. @param {Scene} scene */
  show(scene) {
    followTheme(this.element);
    const edited = this.editor.hasEdited;
    this.editor.hasEdited = false;
    const before = this.#scene;
    if (before?.id === scene.id) return;
    this.#scene = scene;
    // A new setting or an edit keeps the place in the replay; a new example starts afresh.
    const titles = [before?.title, scene.title].sort().join("\n");
    if (edited) this.#edits.add(titles);
    const sameExample = this.#edits.has(titles) || (before && exampleOf(before) === exampleOf(scene));
    const strokes = scene.handwriting?.strokes;
    // What the user draws or types is answered at once.
    const isTyped = scene.text && !scene.truth && scene.text !== before?.text;
    const isAnswered = strokes?.length || isTyped;
    let time = sameExample && !strokes ? this.#placeToKeep() : 0;
    if (isAnswered) time = Infinity;
    if (before?.labels.length !== scene.labels.length) this.viewBar.zoom = null;
    if (before?.showEvaluations && !scene.showEvaluations) this.#clock = "nodes";
    this.waterfall.close();
    if (edited) this.editor.refresh(scene);
    else this.editor.close();
    this.tooltip.element.hidden = true;
    this.#explaining = null;
    const focused = this.#panels.findIndex(({ view }) => view?.window.matches(":focus"));
    const cursor = this.#panels[focused]?.view?.cursor ?? "";
    this.#build(scene);
    this.#enlarge(this.#panels[this.#enlarged]?.view ? this.#enlarged : -1, time);
    this.#panels[focused]?.view?.focusOn(cursor);
    this.element.dataset.scene = scene.id;
  }

  get place() {
    const explaining = this.#panels.findIndex((panel) => panel === this.#explaining?.panel);
    /** @type {[string, Place[string], Place[string]][]} */
    const fields = [
      ["step", this.transport.time, 0],
      ["clock", this.#clock, "nodes"],
      ["enlarged", this.#enlarged + 1, 0],
      ["miss", explaining + 1, 0],
      ["zoom", Number((this.viewBar.zoom ?? 1).toFixed(3)), 1],
      ["all_numbers", this.viewBar.zoom !== null, false],
      ["one_tree", this.viewBar.isOneTree, false],
    ];
    return Object.fromEntries(
      fields.filter(([, now, usual]) => now !== usual).map(([name, now]) => [name, now]),
    );
  }

  /** @param {Place} place */
  goTo({ step = 0, clock = "nodes", enlarged = 0, miss = 0, zoom = 1, all_numbers, one_tree }) {
    this.#clock = clock === "evaluations" ? clock : "nodes";
    this.viewBar.zoom = all_numbers || Number(zoom) > 1 ? Math.max(Number(zoom), 1) : null;
    this.viewBar.isOneTree = Boolean(one_tree) && !this.viewBar.oneTree.hidden;
    for (const panel of this.#panels) panel.rewind();
    this.#explaining = null;
    const large = Number(enlarged) - 1;
    const explaining = this.#panels[Number(miss) - 1];
    this.#enlarge(this.#panels[large]?.view ? large : -1, step === "end" ? Infinity : Number(step));
    if (explaining) this.#explainMiss(explaining);
  }

  /** Lights the path to a node in every panel, or none. @param {string | null} code */
  light(code) {
    for (const { view } of this.#panels) view?.light(code);
  }

  destroy() {
    this.#lifetime.abort();
    this.element.remove();
  }

  /** @param {Scene} scene */
  #build(scene) {
    setText(this.title, scene.title);
    this.words.show(scene.text);
    this.viewBar.describe(scene);
    const { handwriting, truth } = scene;
    this.example.replaceChildren();
    if (handwriting && !handwriting.strokes) {
      const display = new SegmentDisplay(handwriting, "The true segments").show(truth ?? "");
      this.example.append(handwritingImage(handwriting), html("small", {}, "is really"), display.element);
    }
    this.pad.element.hidden = !handwriting?.strokes;
    if (handwriting?.strokes) {
      const best = handwriting.strokes.length ? scene.panels.find(({ result }) => result?.optimal) : null;
      this.pad.show(handwriting, best?.result?.code ?? "", !scene.drawable);
    }
    this.#panels = scene.panels
      .filter(({ alone }) => !alone)
      .map(
        (data, at) =>
          new Panel(scene, data, {
            point: (view, index) => this.#point(view, index),
            choose: (view, index) => this.#choose(view, index),
            edit: (view, index) => this.#edit(view, index),
            zoom: (factor) => this.viewBar.zoomBy(factor),
            enlarge: () => this.#enlarge(this.#enlarged === at ? -1 : at),
            explainMiss: (panel) => this.#explainMiss(panel),
            explain: (word, text) => this.tooltip.explain(word, text),
          }),
      );
    this.#alonePanels = scene.panels.flatMap((data) =>
      data.alone ? new AlonePanel(scene, data, data.alone) : [],
    );
    this.#joint = null;
    this.grid.dataset.count = String(scene.panels.length);
    const rows =
      scene.closeUp || (scene.words && !scene.sparse)
        ? Math.max(...scene.nodes.map(({ row }) => row)) + 1
        : 0;
    this.grid.style.setProperty("--rows", String(Math.min(rows, MOST_ROWS_ON_A_PHONE)));
    this.grid.style.setProperty("--count", String(scene.panels.length));
    this.grid.replaceChildren(...[...this.#alonePanels, ...this.#panels].map((panel) => panel.element));
  }

  /** @param {TreeView} view @param {number} index */
  #point(view, index) {
    const state = view.restingStateOf(index);
    const isVeiled = this.element.matches(".veiled") && state === "unseen";
    this.tooltip.show(view, isVeiled || !this.waterfall.element.hidden ? -1 : index);
    if (index < 0 || !view.window.matches(":focus")) return;
    const node = view.scene.nodes[index];
    const step = index ? `${decisionName(view.scene, node)}, edge ${node.edge}, ` : "";
    const numbers = isVeiled ? [] : [...this.tooltip.element.children].map((line) => line.textContent);
    this.announcer.say(() => [`${step}${state}`, ...numbers].join(". "));
  }

  /** @param {TreeView} view @param {number} index */
  #choose(view, index) {
    this.element.dispatchEvent(new CustomEvent("pick", { detail: codeOf(view.scene, index) }));
    this.waterfall.open(view.scene, index, view.anchorOf(index));
    this.tooltip.element.hidden ||= !this.waterfall.element.hidden;
  }

  /** @param {TreeView} view @param {number} index */
  #edit(view, index) {
    const restoreFocus = view.window.matches(":focus") ? () => view.focusOn(view.cursor) : null;
    this.editor.open(view.scene, index, view.anchorOf(index), restoreFocus);
  }

  get #shownPanels() {
    return this.#panels.filter((_, at) => [-1, at].includes(this.#enlarged));
  }

  #story() {
    const sentences = (this.#explaining ? [this.#explaining.panel] : this.#shownPanels).map(
      ({ data, narration }) => `${data.title}: ${narration.textContent}`,
    );
    const verdict = this.caption.matches(".verdict") ? this.caption.textContent : "";
    return [`${this.transport.now.textContent}.`, ...sentences, verdict].join(" ");
  }

  #placeToKeep() {
    const { time, end } = this.transport;
    return time > 0 && time === end ? Infinity : time;
  }

  /** @param {Clock} clock */
  #setClock(clock) {
    if (clock === this.#clock) return;
    // Keep the first running panel where it is.
    const { time } = this.transport;
    const replays = this.#shownPanels.flatMap(({ data }) => data.replay ?? []);
    const running = replays.find(
      (replay) => frameAtTime(replay, this.#clock, time) < replay.frames.length - 1,
    );
    const place = running ? timeOfFrame(running, clock, frameAtTime(running, this.#clock, time)) : Infinity;
    this.#clock = clock;
    this.#explaining = null;
    this.#loadClock(place);
  }

  /** @param {number} time */
  #loadClock(time) {
    const isCounting = this.#clock === "evaluations" || Boolean(this.#scene?.showEvaluations);
    this.element.classList.toggle("counting", isCounting);
    // Each node of words is one model call, so the two clocks would say the same.
    this.clockSwitch.hidden = Boolean(this.#scene?.words) && this.#clock === "nodes";
    for (const [clock, control] of Object.entries(this.clockButtons))
      control.setAttribute("aria-pressed", String(clock === this.#clock));
    const replays = this.#shownPanels.flatMap(({ data }) => data.replay ?? []);
    // A histogram keeps pace with the trees, or alone has a step for each stage.
    const stages = this.#panels.find(({ histogram }) => histogram)?.data.histogram?.totals ?? [0];
    const moments = replays.length ? momentsOf(replays, this.#clock) : [...stages.keys()];
    this.transport.load(moments, this.#clock === "nodes" ? "step" : "evaluation", time);
  }

  #draw() {
    const { time, end } = this.transport;
    if (this.#explaining?.time !== time) this.#explaining = null;
    const frames = [];
    for (const panel of this.#panels) {
      const { replay } = panel.data;
      panel.showDraws(time / end);
      if (!replay) continue;
      const miss = this.#explaining?.panel === panel ? replay.miss : null;
      const spent = Math.min(time, timeOfFrame(replay, this.#clock, replay.frames.length - 1));
      const frame = miss?.step ?? frameAtTime(replay, this.#clock, time);
      panel.show(frame, spent / end, spent - timeOfFrame(replay, this.#clock, frame), miss !== null);
      frames.push(frame);
    }
    this.#joint?.show(frames);
    for (const panel of this.#alonePanels) panel.show(time === end ? Infinity : time);
    const verdict = time === end && !this.#explaining ? this.#scene?.verdict : "";
    setText(this.caption, verdict || (this.#scene?.lesson ?? ""));
    this.caption.classList.toggle("verdict", Boolean(verdict));
    this.announcer.say(() => this.#story());
  }

  /** @param {Panel} panel */
  #explainMiss(panel) {
    const { replay } = panel.data;
    if (!replay?.miss) return;
    this.#explaining = { panel, time: timeOfFrame(replay, this.#clock, replay.miss.step) };
    if (panel.missButton.matches(":focus")) panel.enlargeButton.focus(); // the button is about to go
    this.transport.goTo(this.#explaining.time);
    if (!this.viewBar.isOneTree) return;
    this.viewBar.isOneTree = false; // only a panel of its own can show a miss
    this.#fit();
  }

  #leaveMiss() {
    this.#explaining = null;
    this.transport.goTo(Infinity);
  }

  /** @param {number} at -1 shows all panels. @param {number} [time] Where to go, if not to stay. */
  #enlarge(at, time) {
    const hasChanged = at !== this.#enlarged;
    const place = time ?? (this.#explaining ? this.transport.time : this.#placeToKeep());
    this.#enlarged = at;
    this.viewBar.isOneTree &&= at < 0;
    this.grid.classList.toggle("one-enlarged", at >= 0);
    this.#panels.forEach((panel, position) => panel.setEnlarged(position === at));
    // An enlarged search keeps its own time, or a clicker would step through hidden panels.
    if (hasChanged || time !== undefined) this.#loadClock(place);
    this.#fit();
  }

  #fit() {
    const { isOneTree, zoom } = this.viewBar;
    this.grid.classList.toggle("one-tree", isOneTree);
    if (isOneTree && !this.#joint && this.#scene) {
      this.#joint = new JointView(this.#scene);
      this.grid.prepend(this.#joint.element);
      this.#draw();
    } else if (!isOneTree) {
      this.#joint?.element.remove();
      this.#joint = null;
    }
    this.#joint?.fit();
    for (const { view } of this.#panels) view?.fit(zoom);
    const shown = this.#panels[this.#enlarged] ?? this.#panels.find((panel) => panel.view);
    this.viewBar.show(isOneTree ? undefined : shown?.view?.geometry);
    this.element.dispatchEvent(new Event("place"));
  }
}
