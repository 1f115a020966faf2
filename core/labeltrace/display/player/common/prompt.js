// A lesson's question or an exercise's task, in place of a player's heading.

import { button, html, setText } from "./dom.js";

/** @import { Command } from "./keys.js" */
/** @import { Act, Player, Prompt, PromptButton } from "./stage_types.js" */

/** A clicker skips a replay that is longer than this. */
const MOST_CLICKED_MOMENTS = 16;

export class PromptStrip {
  /** Where the page last put the player. */
  cuedAt = 0;
  /** @type {Prompt | null} */
  #prompt = null;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {Player} player @param {(act: Act) => void} act */
  constructor(player, act) {
    this.player = player;
    this.act = act;
    this.title = html("h1");
    this.text = html("span", { "data-testid": "question" });
    this.answer = html("p", { class: "reply", "data-testid": "reply", "aria-live": "polite" });
    this.groups = html("div", { class: "choices" });
    this.element = html(
      "div",
      { class: "prompt" },
      html("div", { class: "question" }, this.title, " ", this.text),
      this.answer,
      this.groups,
    );
    player.heading.append(this.element);
    player.element.classList.add("prompted");
    player.element.addEventListener("pick", (event) => {
      if (this.#prompt?.picking) act({ action: "pick", value: /** @type {CustomEvent} */ (event).detail });
    });
    player.transport.intercept = (command) => this.#intercept(command);
  }

  /** @param {Prompt} prompt */
  show(prompt) {
    if (JSON.stringify(prompt) === JSON.stringify(this.#prompt)) return;
    this.#prompt = prompt;
    setText(this.title, prompt.title);
    setText(this.text, prompt.text);
    setText(this.answer, prompt.answer);
    this.answer.dataset.tone = prompt.tone;
    this.player.element.classList.toggle("veiled", prompt.veiled);
    this.player.element.classList.toggle("picking", prompt.picking);
    const focused = [...this.#buttons].find(([, each]) => each.matches(":focus"))?.[0];
    this.#buttons.clear();
    this.groups.replaceChildren(
      ...prompt.groups.map(({ label, buttons }) =>
        html(
          "div",
          { role: "group", "aria-label": label },
          label ? html("span", {}, label) : "",
          ...buttons.map((each) => this.#button(each)),
        ),
      ),
    );
    if (focused) (this.#buttons.get(focused) ?? [...this.#buttons.values()][0])?.focus();
  }

  /** @param {PromptButton} description */
  #button({ text, action, value, look, enabled }) {
    const element = button(text, () => this.act({ action, value }), text);
    element.removeAttribute("title");
    element.className = look;
    element.disabled = !enabled;
    if (look === "pressed") element.setAttribute("aria-pressed", "true");
    this.#buttons.set(`${action} ${value}`, element);
    return element;
  }

  /** Past either end of a step's replay, the same keys move the lesson. @param {Command} command */
  #intercept(command) {
    if (this.#prompt?.picking) return true;
    const goal = this.#prompt?.walk_to ?? null;
    if (goal === null) return false;
    const { time, end, moments } = this.player.transport;
    const [first, last] = [this.cuedAt, Math.max(this.cuedAt, goal === "end" ? end : Math.min(goal, end))];
    const long = moments.filter((at) => at > first && at <= last).length > MOST_CLICKED_MOMENTS;
    const action =
      command === "step" && (time >= last || (long && time === first))
        ? "next"
        : command === "back" && (time === first || time === 0)
          ? "back"
          : "";
    if (action) this.act({ action });
    return Boolean(action);
  }
}
