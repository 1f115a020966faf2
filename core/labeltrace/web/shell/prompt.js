// A lesson's question or an exercise's task, in place of a player's heading.

import { html, onceButton, setText } from "../common/dom.js";
import { HandTally } from "./hand_tally.js";

/** @import { Command } from "../common/keys.js" */
/** @import { Player, Send } from "../common/player_types.js" */
/** @import { Button } from "../controls/part_types.js" */
/** @import { Poll, Prompt } from "./shell_types.js" */

/** A clicker skips a replay that is longer than this. */
const MOST_CLICKED_MOMENTS = 16;
const ROUND_NAMES = ["first", "second", "third"];

/** Returns a choice with a bar for each time that the class voted. @param {Poll["tallies"][number]} tally */
function tallyOf({ choice, counts, totals, is_right }) {
  const bars = counts.map((count, round) => {
    const label = counts.length > 1 ? `${ROUND_NAMES[round]}: ` : "";
    const share = count / totals[round];
    return html("b", { style: `--share: ${share}` }, `${label}${count} (${Math.round(100 * share)}%)`);
  });
  const attributes = { class: is_right ? "right" : "", "data-testid": "tally" };
  return html("div", attributes, html("span", {}, choice), ...bars);
}

export class PromptStrip {
  /** Where the page last put the player. */
  #cuedAt = 0;
  /** @type {Prompt | null} */
  #prompt = null;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {Player} player @param {Send} send @param {() => boolean} hasVotes Whether an open vote has any. */
  constructor(player, send, hasVotes) {
    this.hasVotes = hasVotes;
    this.player = player;
    this.send = send;
    this.title = html("h1");
    this.text = html("span", { "data-testid": "question" });
    this.answer = html("p", { class: "reply", "data-testid": "reply", "aria-live": "polite" });
    this.groups = html("div", { class: "choices" });
    this.tally = new HandTally(send, player.element);
    this.votes = html("div", { class: "tallies" });
    this.element = html(
      "div",
      { class: "prompt" },
      html("div", { class: "question" }, this.title, " ", this.text),
      this.answer,
      this.votes,
      this.groups,
      this.tally.element,
    );
    player.heading.append(this.element);
    player.element.classList.add("prompted");
    player.element.addEventListener("pick", (event) => {
      const turn = this.#prompt?.picking ?? null;
      const move = /** @type {CustomEvent} */ (event).detail;
      if (turn !== null) send({ name: "pick", value: { move, turn } });
    });
    player.transport.intercept = (command) => this.#intercept(command);
  }

  /** @param {Prompt} prompt */
  show(prompt) {
    if (JSON.stringify(prompt) === JSON.stringify(this.#prompt)) return;
    const hasSameButtons = JSON.stringify(prompt.groups) === JSON.stringify(this.#prompt?.groups);
    this.#prompt = prompt;
    setText(this.title, prompt.title);
    setText(this.text, prompt.text);
    setText(this.answer, prompt.answer);
    this.answer.dataset.tone = prompt.tone;
    this.player.element.classList.toggle("veiled", prompt.veiled);
    this.player.element.classList.toggle("picking", prompt.picking !== null);
    this.tally.show(prompt.text, prompt.hands);
    this.votes.replaceChildren(...(prompt.poll?.tallies ?? []).map(tallyOf));
    if (!hasSameButtons) this.#showButtons(prompt);
  }

  /** Notes where a cue has just put the player. A step entered backwards starts at its end. */
  cued() {
    const { transport } = this.player;
    this.#cuedAt = transport.time;
    const { last, isLong } = this.#walk;
    if (this.#prompt?.retraced && !isLong) transport.goTo(last);
  }

  /** @param {Prompt} prompt */
  #showButtons(prompt) {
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
    this.groups.firstChild?.appendChild(this.tally.opener);
    if (focused) (this.#buttons.get(focused) ?? [...this.#buttons.values()][0])?.focus();
  }

  /** @param {Button} description */
  #button({ label, action, item, value, look, enabled, name }) {
    const element = onceButton(label, () => this.send({ name: action, item, value }), label);
    element.removeAttribute("title");
    element.className = look;
    if (name) element.dataset.testid = name;
    element.disabled = !enabled;
    if (look === "pressed") element.setAttribute("aria-pressed", "true");
    if (action === "pick") this.#lightOnHover(element, value);
    this.#buttons.set(action === "pick" ? label : `${action} ${value}`, element);
    return element;
  }

  /** Lights a button's node while the button is pointed at. @param {HTMLElement} element @param {any} pick */
  #lightOnHover(element, pick) {
    for (const type of ["pointerenter", "focus"])
      element.addEventListener(type, () => this.player.light?.(pick.move));
    for (const type of ["pointerleave", "blur"])
      element.addEventListener(type, () => this.player.light?.(null));
  }

  /** Takes a key past either end of a step's replay, to move the lesson. @param {Command} command */
  #intercept(command) {
    const pressed = this.#prompt?.clicker[command];
    if (pressed) this.send({ name: pressed.action, value: pressed.value });
    if (pressed || typeof this.#prompt?.picking === "number") return true;
    if ((this.#prompt?.walk_to ?? null) === null) return false;
    const { time } = this.player.transport;
    const { first, last, isLong } = this.#walk;
    // The votes are shown before the search is played, which would give the answer away.
    const goesOn = command === "step" && (this.hasVotes() || time >= last || (isLong && time === first));
    const goesBack = command === "back" && (time === first || time === 0);
    if (!goesOn && !goesBack) return false;
    this.send({ name: goesOn ? "next" : "back", value: "clicker" });
    return true;
  }

  get #walk() {
    const goal = this.#prompt?.walk_to ?? 0;
    const first = this.#cuedAt;
    const { end, moments } = this.player.transport;
    const last = Math.max(first, goal === "end" ? end : Math.min(goal, end));
    const isLong = moments.filter((at) => at > first && at <= last).length > MOST_CLICKED_MOMENTS;
    return { first, last, isLong };
  }
}
