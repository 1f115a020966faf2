// Posteriors that can be edited, with the recorded interval searches under them.

import { html, setText } from "../common/dom.js";
import { GradeCard } from "./grade_card.js";
import { GradeSide } from "./grade_side.js";
import { GradeTools } from "./grade_tools.js";
import { OwnWords } from "../common/own_words.js";
import { followTheme } from "../common/theme.js";
import { Transport } from "../common/transport.js";

/** @import { Board } from "./grade_types.js" */
/** @import { Place, Send } from "../common/player_types.js" */

const PLOT_TOPS = [0.2, 0.3, 0.5, 0.75, 1];
/** The most labels that one, two, three and four columns hold. */
const LABELS_IN_COLUMNS = [3, 10, 15, 20];
const MOST_LETTERS_ACROSS = 60;

export class GradeBoard {
  element = html("div", { class: "player board", "data-testid": "player", tabindex: -1 });
  /** @type {Board | null} */
  #board = null;
  /** @type {GradeCard[]} */
  #cards = [];
  #shape = "";
  #selected = 0;
  /** Whether a bar may be showing a change that Python has not made. */
  #hasSent = false;
  #replayed = "greedy";
  #lifetime = new AbortController();

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.title = html("h1");
    this.lesson = html("span");
    this.errorMessage = html("p", { class: "popup complaint", role: "alert", hidden: "" });
    this.grid = html("div", { class: "cards" });
    this.transport = new Transport(this.element, () => this.#showSearches(), this.#lifetime.signal);
    this.tools = new GradeTools(this.#send);
    this.side = new GradeSide((name) => this.#replay(name));
    this.words = new OwnWords();
    const about = html("div", { class: "about" }, this.words.element, this.title, " ", this.lesson);
    this.heading = html("div", { class: "heading" }, about);
    this.element.append(
      this.heading,
      this.transport.element,
      html("div", { class: "workbench" }, this.grid, this.side.element),
      this.tools.element,
      this.tools.dialog.element,
      this.errorMessage,
    );
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#arrange()));
    resizes.observe(this.heading); // which is as wide as the board, whatever the cards do
    this.#lifetime.signal.addEventListener("abort", () => resizes.disconnect());
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal: this.#lifetime.signal });
  }

  /** Draws a board. It is safe to call again with the same one. @param {Board} board */
  show(board) {
    if (!this.element.dataset.theme) followTheme(this.element);
    if (board.id === this.#board?.id && !this.#hasSent) return;
    this.#hasSent = false;
    if (board.title !== this.#board?.title) this.#showError("");
    this.#board = board;
    this.element.classList.toggle("fixed", !board.editable);
    setText(this.title, board.title);
    setText(this.lesson, board.lesson);
    this.words.show(board.text);
    this.#buildCards(board);
    const tallest = Math.max(board.price.value, ...board.rows.flat());
    const top = PLOT_TOPS.find((top) => top >= 1.1 * tallest) ?? 1;
    for (const card of this.#cards) card.showTable(board, top);
    this.#arrange();
    this.#select(Math.min(this.#selected, board.labels.length - 1));
    this.#replay(this.#replayed);
    this.element.dataset.scene = board.id;
  }

  /** @returns {Place} */
  get place() {
    const step = this.transport.time;
    const replay = this.#lane?.name ?? "greedy";
    return { ...(step ? { step } : {}), ...(replay === "greedy" ? {} : { replay }) };
  }

  /** @param {Place} place */
  goTo({ step = 0, replay = "greedy" }) {
    this.#replay(String(replay));
    this.transport.goTo(step === "end" ? Infinity : Number(step));
  }

  destroy() {
    this.#lifetime.abort();
    this.element.remove();
  }

  /** @type {Send} */
  #send = (action, onReply) => {
    this.#hasSent = true;
    this.send(action, onReply ?? ((refusal) => this.#showError(refusal?.message ?? "")));
  };

  /** @param {string} message */
  #showError(message) {
    setText(this.errorMessage, message);
    this.errorMessage.hidden = !message;
  }

  /** Makes a card for each label, reusing those it can, so that intervals glide. @param {Board} board */
  #buildCards(board) {
    const shape = [board.grades.length, ...board.lanes.map((lane) => lane.name)].join();
    const count = board.labels.length;
    const kept = shape === this.#shape ? this.#cards.slice(0, count) : [];
    this.#shape = shape;
    for (const card of this.#cards.slice(kept.length)) card.element.remove();
    for (let label = kept.length; label < count; label++) {
      const showError = (/** @type {string} */ message) => this.#showError(message);
      kept.push(new GradeCard(board, label, this.#send, showError, () => this.#select(label)));
      const pick = () => this.element.dispatchEvent(new CustomEvent("pick", { detail: label }));
      kept[label].element.addEventListener("click", ({ detail }) => detail < 2 && pick());
      kept[label].element.addEventListener("keydown", ({ key }) => key === "Enter" && pick());
      this.grid.append(kept[label].element);
    }
    this.#cards = kept;
  }

  /** Lays the cards out in as many columns as leave the grades' names whole. */
  #arrange() {
    const board = this.#board;
    if (!board) return;
    const count = board.labels.length;
    const areNamed = board.grades.some((grade) => Number.isNaN(Number(grade)));
    const isCut = () => areNamed && this.#cards.some((card) => card.hasCutName);
    this.grid.classList.toggle("named", areNamed);
    this.grid.classList.remove("upright", "staggered");
    const longest = Math.max(...board.grades.map((grade) => grade.length));
    if (count <= 3 && count * board.grades.length * Math.max(longest, 3) <= MOST_LETTERS_ACROSS) {
      this.#setColumns(board, count, true);
      if (!isCut()) return;
    }
    // Long names of grades need the whole width.
    const isStacked = longest * board.grades.length > MOST_LETTERS_ACROSS && count <= 6;
    const usual = 1 + LABELS_IN_COLUMNS.findIndex((most) => count <= most);
    for (let columns = isStacked ? 1 : usual; columns > 0; columns--) {
      this.#setColumns(board, columns, false);
      if (isCut()) continue;
      if (count > 3 || !this.#cards[0].isFlat) return;
      // On a low screen the bars are taller side by side, if the names fit in two lines.
      this.#setColumns(board, count, true);
      this.grid.classList.add("staggered");
      if (!isCut()) return;
      this.grid.classList.remove("staggered");
      return this.#setColumns(board, columns, false);
    }
    this.grid.classList.add("upright");
  }

  /** @param {Board} board @param {number} columns @param {boolean} inOneRow */
  #setColumns(board, columns, inOneRow) {
    const count = board.labels.length;
    const longest = Math.max(...board.grades.map((grade) => grade.length));
    const gradesAcross = columns * board.grades.length;
    const mostInFull = longest * board.grades.length > MOST_LETTERS_ACROSS ? 4 : 6;
    this.grid.style.cssText = `--columns: ${columns}; --grades: ${board.grades.length}; --lanes: ${board.lanes.length}`;
    this.grid.classList.toggle("compact", count > mostInFull);
    this.grid.classList.toggle("crowded", columns > 2);
    this.grid.classList.toggle("one-row", inOneRow);
    this.grid.classList.toggle("wordy", longest * gradesAcross > MOST_LETTERS_ACROSS);
    this.grid.classList.toggle("roomy", gradesAcross <= 8);
    this.grid.classList.toggle("narrow", gradesAcross > 20);
    this.grid.classList.toggle("tiny", gradesAcross > 40);
  }

  /** @param {number} label */
  #select(label) {
    this.#selected = label;
    const canSelect = this.#cards.length > 1 && Boolean(this.#board?.editable);
    this.#cards.forEach((card, at) => card.element.classList.toggle("selected", canSelect && at === label));
    if (this.#board) this.tools.show(this.#board, label);
  }

  get #lane() {
    const lanes = this.#board?.lanes ?? [];
    return lanes.find((lane) => lane.name === this.#replayed) ?? lanes.at(-1);
  }

  /** Loads one method's steps. Step 0 shows every method's result. @param {string} name */
  #replay(name) {
    this.#replayed = name;
    const steps = this.#lane?.steps ?? [];
    this.transport.load(
      [0, ...steps.map((_, at) => at + 1)],
      this.#lane ? `${this.#lane.title} step` : "step",
      0,
    );
  }

  #showSearches() {
    const board = this.#board;
    const lane = this.#lane;
    if (!board || !lane) return;
    const step = lane.steps[this.transport.time - 1] ?? null;
    this.element.classList.toggle("at-results", !step);
    for (const card of this.#cards) card.showSearches(board, lane, step);
    this.side.show(board, lane, step);
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const [target] = event.composedPath();
    const text = event.clipboardData?.getData("text/plain");
    if (!text || !this.tools.element.checkVisibility()) return;
    if (target instanceof Element && target.matches("input[type=text], input[type=number], textarea")) return;
    event.preventDefault();
    this.tools.askForTable(text);
  }
}
