// A player within the app: it takes cues, carries a prompt or the share button, and reports back.

import { AddressBar } from "../hosts/address.js";
import { button, setAttributes, setText } from "./dom.js";
import { FocusKeeper } from "./focus_keeper.js";
import { PromptStrip } from "./prompt.js";
import { Reconnection } from "../hosts/reconnection.js";

/** @import { Act, Player, StageData } from "./stage_types.js" */

export class Stage {
  /** @type {StageData | null} */
  #data = null;
  /** @type {PromptStrip | null} */
  #strip = null;
  #addressBar = new AddressBar();
  #lifetime = new AbortController();

  /** @param {Player} player @param {(act: Act) => void} act */
  constructor(player, act) {
    this.player = player;
    this.act = act;
    this.reconnection = new Reconnection(() => act({ action: "greet" }), this.#lifetime.signal);
    this.focusKeeper = new FocusKeeper(player.element, this.#lifetime.signal);
    this.share = button("Share", () => this.#onShare());
    player.transport.element.lastChild?.before(this.share);
    player.element.addEventListener("place", () => this.#followPlace());
    document.addEventListener(
      "labeltrace-find-player",
      (event) => /** @type {CustomEvent} */ (event).detail(player.element),
      { signal: this.#lifetime.signal },
    );
  }

  /** Safe to call again with the same data. @param {StageData} data */
  show(data) {
    if (!this.reconnection.hear(data.visit)) return;
    const [{ player }, obeyed] = [this, this.#data?.cue?.id];
    this.#data = data;
    const name = data.controls === "hidden" ? "Show the controls" : "Share";
    setText(this.share, name);
    setAttributes(this.share, { "aria-label": name, title: name });
    this.share.hidden = !data.controls;
    player.element.classList.toggle("bare-stage", data.controls === "hidden");
    if (data.prompt) (this.#strip ??= new PromptStrip(player, this.act)).show(data.prompt);
    player.show(data.scene, data.reply);
    if (data.cue && data.cue.id !== obeyed) {
      player.goTo(data.cue.place);
      if (this.#strip) this.#strip.cuedAt = player.transport.time;
    }
    this.#followPlace();
  }

  destroy() {
    this.#addressBar.stop();
    this.#lifetime.abort();
    this.player.destroy();
  }

  #onShare() {
    const { transport, place } = this.player;
    transport.goTo(transport.time);
    if (document.fullscreenElement) void document.exitFullscreen(); // which would cover the menu
    this.act({ action: this.#data?.controls === "hidden" ? "unhide" : "share", value: place });
  }

  #followPlace() {
    const { address, controls } = this.#data ?? {};
    /** @type {import("./stage_types.js").Place} */
    const hidden = controls === "hidden" ? { hide_controls: true } : {};
    if (address) this.#addressBar.follow(address, { ...this.player.place, ...hidden });
  }
}
