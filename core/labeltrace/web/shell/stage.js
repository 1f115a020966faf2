// A player within the app: it takes cues, and carries a prompt or the share button.

import { button, html, setAttributes, setText, shadowWith } from "../common/dom.js";
import { followTheme } from "../common/theme.js";
import { GradeBoard } from "../intervals/grade_board.js";
import { ClassBar } from "../live/class_bar.js";
import { TreePlayer } from "../trees/tree_player.js";
import { FocusKeeper } from "./focus_keeper.js";
import { PromptStrip } from "./prompt.js";
import { TextSlide } from "./text_slide.js";

/** @import { Place, Player, Send } from "../common/player_types.js" */
/** @import { Reply, StageView } from "./shell_types.js" */

const PLAYERS = { tree: TreePlayer, intervals: GradeBoard, text: TextSlide };

export class Stage {
  element = html("div");
  /** The fingerprint of the scene that it shows. */
  scene = "";
  sceneText = "";
  /** @type {object} */
  #sceneData = {};
  /** @type {PromptStrip | null} */
  #strip = null;
  #cue = { id: "", place: "{}" };
  #isBare = false;
  #lifetime = new AbortController();

  /**
   * @param {StageView["kind"]} kind @param {string} styles @param {Send} send
   * @param {{ share: () => void, showCode: () => void, moved: () => void }} listener
   */
  constructor(kind, styles, send, listener) {
    this.kind = kind;
    this.send = send;
    /** @type {Player} */
    this.player = new PLAYERS[kind](send);
    shadowWith(this.element, styles).append(this.player.element);
    this.classBar = new ClassBar(send, listener.showCode, this.player.transport.element);
    this.player.element.append(this.classBar.element);
    this.focusKeeper = new FocusKeeper(this.player.element, this.#lifetime.signal);
    // For when the sidebar, which has them too, is out of sight.
    this.history = ["Undo", "Redo"].map((name) =>
      button(name, () => send({ name: name.toLowerCase() }), name),
    );
    this.share = button(
      "Share",
      () => {
        if (!this.#isBare) {
          this.player.transport.goTo(this.player.transport.time); // which pauses it
          return listener.share();
        }
        this.#setBare(false);
        listener.moved();
      },
      "Share",
    );
    this.player.transport.element.lastChild?.before(
      html("span", { class: "history" }, ...this.history),
      this.share,
    );
    this.player.element.addEventListener("place", listener.moved);
  }

  /** The player's place, for the address. It is empty while the player stands on its cue. @returns {Place} */
  get place() {
    const { place } = this.player;
    const hidden = this.#isBare ? { hide_controls: true } : /** @type {Place} */ ({});
    if (JSON.stringify(place) === this.#cue.place) return hidden;
    return { ...(this.#cue.id ? { step: 0 } : {}), ...place, ...hidden };
  }

  /** @param {StageView} view @param {Reply} reply */
  show({ scene, cue, prompt }, reply) {
    const { player } = this;
    if (scene) {
      this.scene = reply.scene;
      this.sceneText = scene;
      this.#sceneData = { ...JSON.parse(scene), id: reply.scene };
    }
    this.share.hidden = !reply.can_share;
    this.history.forEach((each, at) => (each.disabled = !(/** @type {any} */ (reply.history[at])?.enabled)));
    this.classBar.show(reply);
    if (prompt)
      (this.#strip ??= new PromptStrip(player, this.send, () => this.classBar.hasVotes)).show(prompt);
    player.show(this.#sceneData);
    if (cue && cue.id !== this.#cue.id) {
      player.goTo(cue.place);
      this.#cue = { id: cue.id, place: JSON.stringify(player.place) };
      this.#strip?.cued();
    }
    if (reply.place) {
      player.goTo(reply.place);
      this.#setBare(reply.can_share && reply.place.hide_controls === true);
    }
  }

  followTheme() {
    followTheme(this.player.element);
  }

  destroy() {
    this.#setBare(false);
    this.#lifetime.abort();
    this.player.destroy();
    this.element.remove();
  }

  /** @param {boolean} isBare */
  #setBare(isBare) {
    this.#isBare = isBare;
    const name = isBare ? "Show the controls" : "Share";
    setText(this.share, name);
    setAttributes(this.share, { "aria-label": name, title: name });
    this.player.element.classList.toggle("bare-stage", isBare);
    document.documentElement.toggleAttribute("data-bare", isBare);
  }
}
