// Beside the bars: each method's score, then the present step or what moved and why.

import { button, html } from "../common/dom.js";

/** @import { Board, GradeStep, Lane } from "./grade_types.js" */

const ON_PRICES =
  "A wider interval is more often right, but each extra grade must add its price (the dashed line), on average. In brackets: an interval's probability, its mass.";
const ON_PROMISES =
  "In brackets is the model's own opinion of an interval, which may be far off. The promise rests on held-out rows instead.";

/** Wraps each range, such as "4–6", so that no line breaks inside it. @param {string} sentence */
function withWholeRanges(sentence) {
  return sentence
    .split(/(\d+–\d+)/)
    .map((part, at) => (at % 2 ? html("span", { class: "range" }, part) : part));
}

/** @param {Lane} lane */
function contingencyTable({ title, scores }) {
  if (!scores) return [];
  const [a, b, c, d] = scores.counts;
  /** @param {"th" | "td"} tag @param {string} head @param {string[]} cells */
  const row = (tag, head, ...cells) =>
    html("tr", {}, html("th", {}, head), ...cells.map((cell) => html(tag, {}, cell)));
  const table = html(
    "table",
    {},
    row("th", title, "true grade", "other"),
    row("td", "inside", `a = ${a}`, `b = ${b}`),
    row("td", "outside", `c = ${c}`, `d = ${d}`),
  );
  const line = html("p", {}, `Recall ${scores.recall}, precision ${scores.precision}, F ${scores.f}`);
  return [html("section", { class: "contingency", "data-testid": "contingency" }, table, line)];
}

export class GradeSide {
  /** @type {Map<string, HTMLButtonElement>} */
  #choices = new Map();

  /** @param {(name: string) => void} choose */
  constructor(choose) {
    this.choose = choose;
    this.heading = html("p", { class: "score-heading" });
    this.scoreboard = html("div", { class: "scoreboard" });
    this.story = html("div", { class: "grade-story", "data-testid": "narration", "aria-live": "polite" });
    this.claim = html("p", { class: "claim", "data-testid": "claim" });
    this.truth = html("div");
    this.element = html(
      "aside",
      { class: "side" },
      this.heading,
      this.scoreboard,
      this.claim,
      this.story,
      this.truth,
    );
  }

  /** @param {Board} board @param {Lane} replayed @param {GradeStep | null} step */
  show(board, replayed, step) {
    this.heading.replaceChildren(
      html("span", {}, "Search to replay"),
      html("span", {}, "grades"),
      html("span", {}, board.score === "F₁" ? "expected F₁" : "expected F"),
    );
    const choices = board.lanes.map((lane) => this.#choice(lane, lane === replayed));
    const shown = [...this.scoreboard.children];
    if (choices.length !== shown.length || choices.some((choice, at) => choice !== shown[at]))
      this.scoreboard.replaceChildren(...choices);
    this.claim.replaceChildren(html("b", {}, `${replayed.title}: `), replayed.claim);
    this.claim.hidden = !replayed.claim || step !== null;
    this.story.replaceChildren(
      ...(step ? this.#stepStory(board, replayed, step) : this.#resultStory(board, replayed)),
    );
    this.truth.replaceChildren(...(step ? [] : contingencyTable(replayed)));
  }

  /** @param {Lane} lane @param {boolean} chosen */
  #choice(lane, chosen) {
    const choice =
      this.#choices.get(lane.name) ?? button(`Replay ${lane.title}`, () => this.choose(lane.name));
    this.#choices.set(lane.name, choice);
    choice.replaceChildren(
      html(
        "span",
        {},
        html("span", { class: "spoken" }, "Replay "),
        html("b", {}, lane.title),
        " ",
        html("small", {}, `(${lane.aside})`),
      ),
      html("span", {}, String(lane.size), html("span", { class: "spoken" }, " grades, expected F ")),
      html(
        "span",
        { class: lane.optimal ? "best" : "", "data-testid": `expected-${lane.name}` },
        lane.expected,
      ),
    );
    choice.title = lane.rule;
    choice.removeAttribute("aria-label");
    choice.setAttribute("aria-pressed", String(chosen));
    choice.style.setProperty("--method", lane.colour);
    return choice;
  }

  /** @param {Board} board @param {Lane} lane @param {GradeStep} step */
  #stepStory(board, lane, step) {
    const factor =
      board.score === "F₁" ? "2 × mass / (grades + labels)" : "(1 + β²) × mass / (grades + β² × labels)";
    return [
      html("h2", {}, `${lane.title}: `, html("small", {}, lane.rule)),
      html("p", { class: "sentence" }, step.sentence),
      html(
        "p",
        { class: "formula", ...(step.formula ? {} : { hidden: "" }) },
        html("small", {}, `F = ${factor}`),
        html("b", {}, `${step.refused ? "It would be " : ""}${step.formula}`),
      ),
      ...(step.refused ? [html("p", {}, board.verdict)] : []),
    ];
  }

  /** @param {Board} board @param {Lane} replayed */
  #resultStory({ changes, verdict, pinned, editable }, replayed) {
    const moved = changes.length
      ? [
          html("h2", {}, pinned ? "What moved since the pin" : "What moved"),
          ...changes.map((sentence) => html("p", {}, ...withWholeRanges(sentence))),
        ]
      : [
          html(
            "p",
            { class: "sentence" },
            editable
              ? "Drag a bar up or down, and watch the other labels' intervals."
              : "Pick a search above, and step through it.",
          ),
          html("p", {}, replayed.name === "coverage" ? ON_PROMISES : ON_PRICES),
        ];
    return [
      html("div", { class: "moves" }, ...moved),
      html("p", { class: "shortfall", "data-testid": "verdict" }, ...withWholeRanges(verdict)),
    ];
  }
}
