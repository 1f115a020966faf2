// One search: its name and counters, its tree, the sentence for this step, and its answer.

import { Details } from "./details.js";
import { SegmentDisplay } from "./digits.js";
import { button, html, icon, setAttributes, setText } from "../common/dom.js";
import { Histogram } from "./histogram.js";
import { codeOf } from "./names.js";
import { focusOf } from "./replay.js";
import { TreeView } from "./tree_view.js";

/** @import { TreeListener } from "./tree_view.js" */
/** @import { PanelData, Result, Scene } from "./types.js" */

/** @typedef {TreeListener & { enlarge: (panel: Panel) => void, explainMiss: (panel: Panel) => void, explain: (word: HTMLElement, text: string) => void }} PanelListener */

const ENLARGE_ICON = "M9 2.5h4.5V7V2.5L9.5 6.5l4-4zM7 13.5H2.5V9v4.5l4-4-4 4z";
const SHRINK_ICON = "M3.5 3.5l9 9M12.5 3.5l-9 9";
const COUNT_FORMAT = new Intl.NumberFormat("en");

/** @param {PanelData} data @param {(Node | string)[]} controls They follow its name. @param {(Node | string)[]} body */
export function panelFrame({ title, aside, colour }, controls, ...body) {
  const heading = html("h2", {}, title, " ", html("small", {}, aside && `(${aside})`));
  const header = html("header", {}, heading, ...controls);
  const element = html("section", { class: "panel", "aria-label": title }, header, ...body);
  element.style.setProperty("--method", colour);
  return element;
}

export class Panel {
  #frame = -1;
  #paid = 0;
  #explainingMiss = false;
  #seenToEnd = false;
  /** @type {Details | null} */
  #details = null;

  /** @param {Scene} scene @param {PanelData} data @param {PanelListener} listener */
  constructor(scene, data, listener) {
    this.scene = scene;
    this.data = data;
    const { replay, result } = data;
    this.view = replay ? new TreeView(scene, replay, listener) : null;
    this.histogram = data.histogram ? new Histogram(data.histogram) : null;
    this.display =
      scene.handwriting && result
        ? new SegmentDisplay(scene.handwriting, "The segments that this search lights")
        : null;
    this.explored = html("b", { "data-testid": "explored" });
    this.evaluations = html("b", { "data-testid": "evaluations" });
    this.cost = html("div");
    this.narration = html("p", { class: "narration", "data-testid": "narration" });
    this.answer = html("p", { class: "answer", "data-testid": "answer" });
    this.enlargeButton = button("Enlarge", () => listener.enlarge(this), icon(ENLARGE_ICON));
    this.missButton = button("Why did it miss?", () => listener.explainMiss(this), "Why did it miss?");
    this.missButton.hidden = true;

    const counters = html(
      "span",
      { class: "counters" },
      html("span", {}, "explored ", this.explored),
      " ",
      html("span", { class: "evaluations" }, "model calls ", this.evaluations),
    );
    const story = html(
      "div",
      { class: "story" },
      this.narration,
      html("div", { class: "outcome" }, this.answer, this.missButton),
    );
    this.element = panelFrame(
      data,
      [result ? counters : "", replay ? this.enlargeButton : ""],
      html("div", { class: "cost" }, this.cost),
      this.view?.element ?? this.histogram?.element ?? "",
      html("footer", {}, story, this.display?.element ?? ""),
    );
    this.element.classList.toggle("by-hand", Boolean(replay?.byHand));
    this.element.classList.toggle("without-tree", !replay && !this.histogram);
    this.element.classList.toggle("found-best", Boolean(result?.optimal && !replay?.byHand));
    this.element.classList.toggle("best-unknown", replay?.miss?.isProved === false);
    this.#explainAside(listener);
    this.element.dataset.testid = "search-panel";
    if (!replay) this.#showWithoutReplay();
  }

  /** Lets the second name explain itself when it is pointed at, focused or tapped. @param {PanelListener} listener */
  #explainAside(listener) {
    const { aboutAside } = this.data;
    const aside = this.element.querySelector("small");
    if (!aside || !aboutAside) return;
    setAttributes(aside, { tabindex: 0, class: "second-name", "aria-description": aboutAside });
    for (const type of ["pointerenter", "focus"])
      aside.addEventListener(type, () => listener.explain(aside, aboutAside));
    for (const type of ["mouseleave", "blur"])
      aside.addEventListener(type, () => listener.explain(aside, ""));
  }

  /** Shows this share of a histogram's draws. @param {number} share */
  showDraws(share) {
    const { result } = this.data;
    if (!this.histogram || !result) return;
    setText(this.narration, this.histogram.show(share));
    this.element.classList.toggle("drawing", share < 1);
    if (share < 1) this.#showProgress("No answer yet");
    else this.#showAnswer(result);
  }

  /** Forgets that its end was seen, so that it keeps quiet about a miss again. */
  rewind() {
    this.#frame = -1;
    this.#seenToEnd = false;
  }

  /** @param {boolean} enlarged */
  setEnlarged(enlarged) {
    const { replay } = this.data;
    if (!replay) return;
    this.element.classList.toggle("enlarged", enlarged);
    this.#details?.element.remove();
    this.#details =
      enlarged && !replay.byHand && !this.scene.isFollowed ? new Details(this.scene, replay) : null;
    if (this.#details) this.element.append(this.#details.element);
    this.#details?.show(Math.max(this.#frame, 0));
    const name = enlarged ? "Back to all panels" : "Enlarge";
    setAttributes(this.enlargeButton, { title: name, "aria-label": name });
    this.enlargeButton.replaceChildren(icon(enlarged ? SHRINK_ICON : ENLARGE_ICON));
  }

  /**
   * @param {number} frame
   * @param {number} share Its cost so far, against the costliest panel's.
   * @param {number} paid Evaluations that have gone toward its next step.
   * @param {boolean} explainingMiss
   */
  show(frame, share, paid, explainingMiss) {
    const { replay, result } = this.data;
    this.cost.style.transform = `scaleX(${share})`;
    const moved = frame !== this.#frame || explainingMiss !== this.#explainingMiss;
    if (!replay || !result || (!moved && paid === this.#paid)) return;
    this.#frame = frame;
    this.#explainingMiss = explainingMiss;
    this.#paid = paid;
    const { sentence, evaluations, best } = replay.frames[frame];
    const finished = frame === replay.frames.length - 1;
    const miss = explainingMiss ? replay.miss : null;
    this.#seenToEnd ||= finished;

    this.#count(frame, evaluations + paid);
    setText(this.narration, miss?.sentence ?? sentence);
    this.narration.title = this.narration.textContent ?? "";
    this.element.classList.toggle("explaining", miss !== null);
    this.missButton.hidden = !replay.miss || !this.#seenToEnd || explainingMiss || !frame;
    if (miss) this.answer.replaceChildren("Probability lost: ", html("b", {}, miss.cost));
    else if (finished && (result.code || result.judgement)) this.#showAnswer(result);
    else if (paid)
      this.#showProgress(
        `Working out ĥ: ${paid} of ${replay.frames[frame + 1].evaluations - evaluations} model calls`,
      );
    else this.#showProgress(best < 0 ? "No answer yet" : `Best so far: ${this.scene.nodes[best].g}`);
    if (!moved) return;
    this.view?.show(frame, explainingMiss);
    this.#details?.show(frame);
    this.display?.show(codeOf(this.scene, focusOf(replay, frame)));
  }

  #showWithoutReplay() {
    const { result, notice } = this.data;
    setText(this.narration, notice ?? "");
    if (!result) return this.narration.setAttribute("role", "alert");
    this.#count(result.explored, result.evaluations);
    this.#showAnswer(result);
    this.display?.show(result.code);
  }

  /** @param {number} explored @param {number} evaluations */
  #count(explored, evaluations) {
    setText(this.explored, COUNT_FORMAT.format(explored));
    setText(this.evaluations, COUNT_FORMAT.format(evaluations));
  }

  /** @param {string} text */
  #showProgress(text) {
    if (this.answer.textContent !== text) this.answer.replaceChildren(html("span", { class: "names" }, text));
  }

  /** @param {Result} result */
  #showAnswer({ code, names, probability, judgement, optimal }) {
    this.answer.replaceChildren(
      html("span", { class: optimal ? "judgement optimal" : "judgement" }, judgement),
      " ",
      html("b", {}, probability),
      " ",
      html(
        "span",
        { class: "names", title: names, "data-code": code },
        this.display ? "" : this.scene.named && code ? `${names} (${code})` : names,
      ),
    );
  }
}
