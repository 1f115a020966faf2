// One label: its name, its bars, and under them each method's interval.

import { Bars } from "./bars.js";
import { html, setText } from "../common/dom.js";
import { endsGreedy } from "./grade_side.js";

/** @import { Board, GradeStep, Interval, Lane } from "./grade_types.js" */
/** @import { Send } from "../common/player_types.js" */

/** @param {HTMLElement} element @param {Interval | null | undefined} interval */
function stretchOver(element, interval) {
  const place = interval ? `--first: ${interval[0]}; --width: ${interval[1] - interval[0] + 1}` : "";
  element.hidden = !interval;
  if (element.getAttribute("style") !== place) element.setAttribute("style", place);
}

class LaneRow {
  /** @param {Lane} lane */
  constructor(lane) {
    this.name = html("span", { class: "lane-name" });
    this.span = html("b");
    this.mass = html("small");
    this.interval = html(
      "div",
      { class: "interval", "data-testid": `interval-${lane.name}` },
      this.span,
      this.mass,
    );
    this.outline = html("div", { class: "outline", title: "Where it was" });
    this.refused = html("div", { class: "outline refused", title: "The refused step" });
    this.element = html("div", { class: "lane" }, this.name, this.interval, this.outline, this.refused);
    this.element.style.setProperty("--method", lane.colour);
  }

  /** @param {Lane} lane @param {number} label @param {GradeStep | null} step @param {boolean} muted */
  show(lane, label, step, muted) {
    const interval = (step ?? lane).intervals[label];
    const [span, mass] = lane.captions[`${label} ${interval[1] - interval[0] + 1}`];
    setText(this.name, lane.title);
    setText(this.span, span);
    setText(this.mass, `(${mass})`);
    this.interval.title = `${lane.title}: ${span}, with probability ${mass}`;
    stretchOver(this.interval, interval);
    stretchOver(this.outline, step || muted ? null : lane.before[label]);
    stretchOver(this.refused, step?.label === label ? step.refused : null);
    this.element.classList.toggle("muted", muted);
  }
}

const LOWEST_PLOT_EM = 4;

export class GradeCard {
  #refusedName = false;
  #shownName = "";

  /** @param {Board} board @param {number} label @param {Send} send @param {(message: string) => void} showError @param {() => void} select */
  constructor(board, label, send, showError, select) {
    this.label = label;
    this.name = html("input", {
      class: "name",
      type: "text",
      maxlength: 60,
      "aria-label": `Name of label ${label + 1}`,
    });
    this.name.addEventListener("change", () =>
      send({ name: "rename", value: { label, text: this.name.value } }, (refusal) => {
        this.#refusedName = refusal !== null;
        showError(refusal?.message ?? "");
      }),
    );
    this.name.addEventListener("keydown", (event) => {
      event.stopPropagation(); // Streamlit would take "r" and "c" for its own shortcuts
      if (event.key === "Escape") {
        this.name.value = this.#shownName;
        this.#refusedName = false;
        showError("");
      }
      if (event.key === "Enter" || event.key === "Escape") this.name.blur();
    });
    this.note = html("span", { class: "note", "data-testid": "note" });
    this.grades = board.grades.map(() => html("span"));
    this.bars = new Bars(
      board.grades.length,
      (grade, value, gesture) => send({ name: "bar", value: { label, grade, value }, gesture }),
      (grade, value) => setText(this.note, `P(${this.grades[grade].textContent}) = ${value.toFixed(2)}`),
    );
    this.lanes = board.lanes.map((lane) => new LaneRow(lane));
    this.element = html(
      "section",
      { class: "card", "data-testid": "label-row" },
      html("header", {}, this.name, this.note),
      this.bars.element,
      html("div", { class: "axis" }, ...this.grades),
      ...this.lanes.map((lane) => lane.element),
    );
    this.element.addEventListener("pointerdown", select);
    this.element.addEventListener("focusin", select);
  }

  /** Whether a grade's name is wider than its bar's column. */
  get isFlat() {
    const plot = /** @type {HTMLElement} */ (this.element.querySelector(".plot"));
    return plot.clientHeight < LOWEST_PLOT_EM * parseFloat(getComputedStyle(plot).fontSize);
  }

  get hasCutName() {
    return this.grades.some((name) => name.scrollWidth > name.clientWidth);
  }

  /** @param {Board} board @param {number} top */
  showTable({ labels, grades, rows, truth, editable }, top) {
    this.name.readOnly = this.bars.fixed = !editable;
    this.name.title = editable ? "Click to rename" : "";
    const name = labels[this.label];
    if (name !== this.#shownName || !(this.#refusedName || this.name.matches(":focus")))
      this.name.value = name;
    this.#shownName = name;
    this.bars.show(
      rows[this.label],
      top,
      grades.map((grade) => `${name}, grade ${grade}`),
    );
    this.grades.forEach((element, grade) => {
      const isTrue = truth?.[this.label] === grade;
      setText(element, grades[grade]);
      element.classList.toggle("true", isTrue);
      element.title = grades[grade] + (isTrue ? ": the true grade" : "");
    });
  }

  /** @param {Board} board @param {Lane} replayed @param {GradeStep | null} step Null shows every result. */
  showSearches(board, replayed, step) {
    const { label } = this;
    board.lanes.forEach((lane, at) =>
      this.lanes[at].show(lane, label, lane === replayed ? step : null, step !== null && lane !== replayed),
    );
    // Before a search is played, only the account of what moved speaks of a price.
    const resultPrice = board.changes.length ? board.price : null;
    const valley = endsGreedy(replayed, step) ? board.valleys[label] : undefined;
    this.bars.mark(step ? step.price : resultPrice, valley);
    setText(this.note, (step ?? board).notes[label] ?? "");
    this.note.classList.toggle("loud", step ? step.label === label : Boolean(board.notes[label]));
  }
}
