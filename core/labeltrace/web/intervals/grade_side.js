// Beside the bars: each method's score, then the present step or what moved and why.

import { button, html, setAttributes, setText } from "../common/dom.js";

/** @import { Board, GradeStep, Lane } from "./grade_types.js" */

const ONE_IDEA = "A wider interval is more often right, but says less.";
const ON_SCORES = "The score, F, weighs the two. Each search tries to make it high.";
const ON_BIDS = "A label bids the probability that one more grade would add.";
const ON_PRICES = "The price (dashed) is what a grade must add to raise F.";
const ON_PROMISES =
  "In brackets is the model's own opinion of an interval, which may be far off. The promise rests on held-out rows instead.";

/** Returns whether this is greedy search's last step, at which it is judged. @param {Lane} lane @param {GradeStep | null} step */
export function endsGreedy(lane, step) {
  return lane.name === "greedy" && step === lane.steps.at(-1);
}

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
    row("th", title, "true", "not true"),
    row("td", "grades inside", `${a}`, `${b}`),
    row("td", "grades outside", `${c}`, `${d}`),
  );
  const line = html("p", {}, `Recall ${scores.recall}, precision ${scores.precision}, F ${scores.f}`);
  return [html("section", { class: "contingency", "data-testid": "contingency" }, table, line)];
}

/** Returns an abbreviation that explains itself when pointed at, focused or tapped. @param {Lane} lane */
function secondName({ name, aside, aboutAside }) {
  const id = `about-${name}`;
  const attributes = { tabindex: 0, "aria-describedby": id, "data-testid": `second-name-${name}` };
  const abbreviation = html("abbr", attributes, aside);
  abbreviation.addEventListener("keydown", ({ key }) => key === "Escape" && abbreviation.blur());
  return [abbreviation, html("span", { id, class: "popup", role: "tooltip" }, aboutAside)];
}

/** One search's line in the scoreboard. A click on it chooses the search to play. */
class ScoreRow {
  /** @param {Lane} lane @param {() => void} choose */
  constructor(lane, choose) {
    this.button = button("", choose);
    this.button.dataset.testid = `replay-${lane.name}`;
    this.size = html("span");
    this.score = html("span", { "data-testid": `expected-${lane.name}` });
    this.element = html(
      "div",
      { style: `--method: ${lane.colour}` },
      this.button,
      html("small", {}, ...(lane.aboutAside ? secondName(lane) : [lane.aside])),
      html("span", { class: "number" }, this.size, html("span", { class: "spoken" }, " grades, score ")),
      html("span", { class: "number" }, this.score),
    );
  }

  /** @param {Lane} lane @param {boolean} isChosen */
  show(lane, isChosen) {
    setText(this.button, lane.title);
    setAttributes(this.button, {
      title: lane.rule,
      "aria-label": `Replay ${lane.title}`,
      "aria-pressed": String(isChosen),
    });
    setText(this.size, String(lane.size));
    setText(this.score, lane.expected);
    this.score.classList.toggle("best", lane.optimal);
  }
}

export class GradeSide {
  /** @type {Map<string, ScoreRow>} */
  #rows = new Map();

  /** @param {(name: string) => void} choose */
  constructor(choose) {
    this.choose = choose;
    const columns = ["Search to play", "grades", "score F"].map((title) => html("span", {}, title));
    this.heading = html("p", { class: "score-heading" }, ...columns);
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
    const choices = board.lanes.map((lane) => this.#row(lane, lane === replayed));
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

  /** @param {Lane} lane @param {boolean} isChosen */
  #row(lane, isChosen) {
    const row = this.#rows.get(lane.name) ?? new ScoreRow(lane, () => this.choose(lane.name));
    this.#rows.set(lane.name, row);
    row.show(lane, isChosen);
    return row.element;
  }

  /** @param {Board} board @param {Lane} lane @param {GradeStep} step */
  #stepStory(board, lane, step) {
    const formula =
      board.score === "F₁"
        ? "2 × probability held / (grades + labels)"
        : "(1 + β²) × probability held / (grades + β² × labels)";
    const story = [html("p", { class: "sentence" }, ...withWholeRanges(step.sentence))];
    const isJudged = endsGreedy(lane, step) && board.verdict;
    if (step.price && !isJudged)
      story.push(html("p", {}, html("small", {}, lane.name === "greedy" ? `${ON_BIDS} ` : "", ON_PRICES)));
    if (step.formula) {
      const worked = html("b", {}, `${step.refused ? "It would be " : ""}${step.formula}`);
      story.push(html("p", { class: "formula" }, html("small", {}, `F = ${formula}`), worked));
    }
    if (isJudged)
      story.push(
        html("p", { class: "shortfall", "data-testid": "verdict" }, ...withWholeRanges(board.verdict)),
      );
    return story;
  }

  /** @param {Board} board @param {Lane} replayed */
  #resultStory({ changes, opening, pinned, editable }, replayed) {
    /** @param {string} text */
    const paragraph = (text) => html("p", {}, ...withWholeRanges(text));
    if (changes.length) {
      const heading = html("h2", {}, pinned ? "What moved since the pin" : "What moved");
      return [html("div", { class: "moves" }, heading, ...changes.map(paragraph))];
    }
    const idea = html("p", { class: "sentence" }, html("b", {}, ONE_IDEA));
    if (replayed.name === "coverage") return [idea, paragraph(ON_PROMISES)];
    const next = `Press Play to see how “${replayed.title}” chooses${editable ? ", or drag a bar" : ""}.`;
    return [idea, ...[opening, ON_SCORES, next].filter(Boolean).map(paragraph)];
  }
}
