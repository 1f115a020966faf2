// A phone's copy of the lecturer's player, one panel at a time. A student can leave the lecturer's step, and return.

import { button, html, shadowWith } from "../common/dom.js";
import { followTheme } from "../common/theme.js";
import { GradeBoard } from "../intervals/grade_board.js";
import { TreePlayer } from "../trees/tree_player.js";

/** @import { Place, Player } from "../common/player_types.js" */
/** @import { PanelData } from "../trees/types.js" */
/** @import { PhoneView } from "./live_types.js" */

/** @param {PhoneView | null} view */
function panelsOf(view) {
  const { panels = [] } = /** @type {{ panels?: PanelData[] }} */ (view?.scene ?? {});
  return { alone: panels.find(({ alone }) => alone), searches: panels.filter(({ alone }) => !alone) };
}

/** Returns the number of the last search that the question names, or else of the first panel. @param {PhoneView} view */
function panelAskedAbout(view) {
  const { alone, searches } = panelsOf(view);
  const text = view.prompt?.text.toLowerCase() ?? "";
  const named = searches.findLastIndex(({ title }) => text.includes(title.split(" ")[0].toLowerCase()));
  return named >= 0 ? named + 1 : Number(!alone);
}

export class Follower {
  /** @type {{ kind: string, player: Player } | null} */
  #shown = null;
  /** @type {PhoneView | null} */
  #view = null;
  /** @type {PhoneView | null} */
  #drawn = null;
  /** @type {Place} */
  #place = {};
  /** The panel that the student chose, counted from 1; 0 for "Each label alone". */
  #panel = 1;
  #sceneCount = 0;
  #isMoving = false;

  /** @param {Record<string, string>} styles @param {(prefix: string) => void} onTap */
  constructor(styles, onTap) {
    this.styles = styles;
    this.onTap = onTap;
    this.tabs = html("div", { class: "panel-tabs", role: "group", "aria-label": "Search" });
    this.back = button("Back to the class", () => this.#catchUp(), "Back to the class");
    this.back.className = "catch-up";
    this.back.hidden = true;
    this.holder = html("div", { class: "holder" });
    this.element = html("div", { class: "follower" }, this.tabs, this.holder, this.back);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      if (this.#shown) followTheme(this.#shown.player.element);
    });
  }

  /** @param {PhoneView} view @param {Place} place */
  show(view, place) {
    const isSame = view === this.#view && JSON.stringify(place) === JSON.stringify(this.#place);
    const isNewText = JSON.stringify(view.prompt) !== JSON.stringify(this.#view?.prompt);
    if (view.prompt && view.prompt.text !== this.#view?.prompt?.text) this.#panel = panelAskedAbout(view);
    const lead = Number(place.miss ?? place.enlarged ?? 0);
    if (lead && (place.miss !== this.#place.miss || place.enlarged !== this.#place.enlarged))
      this.#panel = lead;
    this.#view = view;
    this.#place = place;
    if (isNewText || (this.back.hidden && !isSame)) this.#catchUp();
  }

  #catchUp() {
    const view = this.#view;
    this.back.hidden = true;
    this.element.hidden = !view?.scene;
    if (!view?.scene || !view.kind) return;
    this.#isMoving = true;
    const player = this.#playerOf(view.kind);
    if (view !== this.#drawn) {
      const isChanged = JSON.stringify(view.scene) !== JSON.stringify(this.#drawn?.scene);
      player.element.classList.toggle("veiled", Boolean(view.prompt?.veiled));
      player.element.classList.toggle("asked", Boolean(view.prompt));
      player.element.classList.toggle("picking", Object.keys(view.poll?.taps ?? {}).length > 0);
      if (isChanged) player.show({ ...view.scene, isFollowed: true, id: String(++this.#sceneCount) });
      this.#drawn = view;
    }
    const { step, clock, miss, replay } = this.#place;
    this.#goTo({ step, clock, miss, replay });
  }

  /** @param {Place} place */
  #goTo(place) {
    const { alone, searches } = panelsOf(this.#drawn);
    const exists = this.#panel ? searches[this.#panel - 1]?.replay : alone;
    if (!exists) this.#panel = searches.findIndex(({ replay }) => replay) + 1;
    this.#shown?.player.element.classList.toggle("shows-alone", Boolean(alone) && !this.#panel);
    this.#isMoving = true;
    this.#shown?.player.goTo({
      ...place,
      enlarged: this.#panel,
      miss: place.miss === this.#panel ? place.miss : 0,
    });
    this.#isMoving = false;
    const tabs = searches.flatMap((panel, at) => (panel.replay ? this.#tab(panel, at + 1) : []));
    if (alone) tabs.unshift(this.#tab(alone, 0));
    this.tabs.replaceChildren(...(tabs.length > 1 ? tabs : []));
  }

  /** @param {PanelData} panel @param {number} number */
  #tab({ title, colour }, number) {
    const choose = () => {
      this.#panel = number;
      this.#goTo({ ...this.#shown?.player.place, miss: this.#place.miss });
    };
    const tab = button(title, choose, title);
    tab.ariaPressed = String(number === this.#panel);
    tab.style.setProperty("--method", colour);
    return tab;
  }

  /** @param {"tree" | "intervals"} kind */
  #playerOf(kind) {
    if (this.#shown?.kind === kind) return this.#shown.player;
    this.#shown?.player.destroy();
    /** @type {Player} */
    const player = new (kind === "tree" ? TreePlayer : GradeBoard)(() => {});
    player.element.classList.add("followed");
    const host = html("div");
    shadowWith(host, this.styles[kind] + this.styles.follower).append(player.element);
    this.holder.replaceChildren(host);
    player.element.addEventListener("pick", (event) => this.onTap(/** @type {CustomEvent} */ (event).detail));
    player.transport.element.addEventListener("place", () => {
      if (!this.#isMoving) this.back.hidden = false;
    });
    this.#shown = { kind, player };
    return player;
  }
}
