// Play, pause, step and scrub through a list of moments. It knows nothing of what they show.

import { button, clamp, html, icon, setAttributes, setText } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { presentButton } from "./presenting.js";

/** @import { Command } from "./keys.js" */

const TRANSPORT_ICONS = {
  restart: "M3.5 3v10M13 3.5v9L6 8z",
  back: "M10.5 3l-5 5 5 5-5-5z",
  play: "M4.5 3v10l8.5-5z",
  pause: "M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z",
  step: "M5.5 3l5 5-5 5 5-5z",
  end: "M12.5 3v10M3 3.5v9L10 8z",
};
const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const MS_PER_MOMENT = 1400;

export class Transport {
  /** The times at which something happens, ascending from 0. */
  moments = [0];
  time = 0;
  unit = "step";
  /** Returns true to keep a key's command for itself. @type {(command: Command) => boolean} */
  intercept = () => false;
  /** @type {number | null} */
  #animation = null;

  /**
   * @param {HTMLElement} player What is presented.
   * @param {() => void} onMove
   * @param {AbortSignal} signal
   * @param {HTMLElement[]} extras More controls for the same bar.
   */
  constructor(player, onMove, signal, ...extras) {
    this.onMove = onMove;
    /** @param {string} name @param {Exclude<Command, "toggle">} command */
    const control = (name, command) => button(name, () => this.run(command), icon(TRANSPORT_ICONS[command]));
    this.playButton = button("Play", () => this.run("toggle"));
    this.playButton.className = "play";
    this.scrubber = html("input", { type: "range", class: "scrubber", "aria-label": "Position", min: 0 });
    this.scrubber.addEventListener("input", () => this.goTo(Number(this.scrubber.value)));
    this.now = html("span");
    this.total = html("span", { class: "total" });
    this.readout = html("span", { class: "readout", "data-testid": "position" }, this.now, this.total);
    this.speed = html("select", { "aria-label": "Speed", title: "Speed" });
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, false, speed === 1)));
    this.element = html(
      "div",
      { class: "transport", role: "group", "aria-label": "Playback" },
      control("Restart (Home)", "restart"),
      control("Back (←)", "back"),
      this.playButton,
      control("Step (→)", "step"),
      control("To the end (End)", "end"),
      this.scrubber,
      this.readout,
      this.speed,
      ...extras,
      presentButton(player, signal),
    );
    listenToKeys(player, (command) => this.intercept(command) || this.run(command), signal);
    signal.addEventListener("abort", () => this.#pause());
    this.#pause();
  }

  get end() {
    return this.moments[this.moments.length - 1];
  }

  /** @param {number[]} moments @param {string} unit @param {number} time */
  load(moments, unit, time) {
    this.moments = moments;
    this.unit = unit;
    this.scrubber.max = String(this.end);
    this.goTo(time);
  }

  /** @param {number} time */
  goTo(time) {
    this.#pause();
    this.#show(time);
  }

  /** @param {Command} command */
  run(command) {
    if (command === "toggle") return this.#animation === null ? this.#play() : this.#pause();
    if (command === "step") return this.goTo(this.moments.find((moment) => moment > this.time) ?? this.end);
    if (command === "back") return this.goTo(this.moments.findLast((moment) => moment < this.time) ?? 0);
    return this.goTo(command === "end" ? this.end : 0);
  }

  /** @param {number} time */
  #show(time) {
    this.time = clamp(time, 0, this.end);
    this.scrubber.value = String(this.time);
    setText(this.now, `${this.unit} ${this.time}`);
    setText(this.total, ` of ${this.end}`);
    this.readout.style.minWidth = `${this.unit.length + 2 * String(this.end).length + 3}ch`;
    this.onMove();
    this.element.dispatchEvent(new Event("place", { bubbles: true }));
  }

  #play() {
    const fromStart = this.time >= this.end;
    if (fromStart) this.#show(0);
    // Time runs evenly, so a costly step takes longer. The first one comes at once.
    const timePerMs = this.end / Math.max(this.moments.length - 1, 1) / MS_PER_MOMENT;
    let clock = this.time + (fromStart ? 0 : 1);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      clock += Math.min(now - before, 250) * timePerMs * Number(this.speed.value);
      before = now;
      if (Math.floor(clock) !== this.time) this.#show(Math.floor(clock));
      if (this.time >= this.end) this.#pause();
      else this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
    this.#label("Pause", TRANSPORT_ICONS.pause);
  }

  #pause() {
    if (this.#animation !== null) cancelAnimationFrame(this.#animation);
    this.#animation = null;
    this.#label("Play", TRANSPORT_ICONS.play);
  }

  /** @param {string} name @param {string} path */
  #label(name, path) {
    if (this.playButton.textContent === name) return;
    this.playButton.replaceChildren(icon(path), name);
    setAttributes(this.playButton, { title: `${name} (space)`, "aria-label": name });
  }
}
