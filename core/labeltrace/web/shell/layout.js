// Draws a reply: the sidebar, the player, and what lies under it.

import { button, html, shadowWith } from "../common/dom.js";
import { followTheme } from "../common/theme.js";
import { takeLostTexts } from "../controls/inputs.js";
import { PartList } from "../controls/part_list.js";
import { ChartRow } from "./charts.js";
import { Dialog, Message } from "./overlays.js";
import { Stage } from "./stage.js";
import { WorkingNote } from "./working_note.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { OnChange } from "../controls/part_types.js" */
/** @import { ExportOffer } from "./export_offer.js" */
/** @import { Host, Reply } from "./shell_types.js" */

/**
 * @typedef {object} LayoutListener
 * @property {Send} send
 * @property {OnChange} onChange
 * @property {(name: string) => void} dialog Opens the dialog of that name. It is told "" once one is closed.
 * @property {(isComparing: boolean) => void} scrolled
 * @property {() => void} moved The player's place has changed.
 */

export class Layout {
  /** These two are for the host to put in their places. */
  sidebar = html("div");
  main = html("div", { "data-testid": "shell" });
  /** @type {Stage | null} */
  stage = null;
  complaint = new Message("complaint");
  storageNote = new Message("storage-note");
  serverNote = new Message("server-note");
  #screen = "";
  #working = new WorkingNote();

  /** @param {Host} host @param {ExportOffer} exportOffer @param {LayoutListener} listener */
  constructor({ styles, plotlyUrl }, exportOffer, listener) {
    this.charts = new ChartRow(plotlyUrl, listener.send);
    this.main.append(this.charts.element);
    this.styles = styles;
    this.listener = listener;
    const { onChange } = listener;
    this.history = new PartList(onChange);
    this.settings = new PartList(onChange);
    this.beside = new PartList(onChange);
    this.below = new PartList(onChange);
    this.dialog = new Dialog(onChange, () => listener.dialog(""));
    this.heading = html("h2", { class: "comparison", tabindex: 0, hidden: "" }, "Comparison");
    const myWork = button("My work", () => listener.dialog("work"), "My work");
    this.messages = html(
      "div",
      { class: "messages" },
      this.complaint.element,
      this.storageNote.element,
      exportOffer.message.element,
      this.serverNote.element,
    );
    this.surfaces = [
      html(
        "div",
        { class: "surface sidebar" },
        html("div", { class: "toolbar" }, this.history.element, exportOffer.button, myWork),
        this.settings.element,
      ),
      html(
        "div",
        { class: "surface main" },
        this.heading,
        this.below.element,
        html("slot"),
        this.dialog.element,
        this.messages,
        this.#working.element,
      ),
      html("div", { class: "surface beside" }, this.beside.element),
    ];
    shadowWith(this.sidebar, styles.shell).append(this.surfaces[0]);
    shadowWith(this.main, styles.shell).append(this.surfaces[2], this.surfaces[1]);
    // Streamlit would take "r" and "c" for its own shortcuts.
    for (const surface of this.surfaces)
      surface.addEventListener("keydown", (event) => event.stopPropagation());
    for (const event of ["scroll", "resize"])
      addEventListener(event, () => this.#reportScroll(), { capture: true, passive: true });
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.main.toggleAttribute("data-busy", isBusy);
    if (isBusy) this.#working.start();
    else this.#working.stop();
  }

  /** @param {Reply} reply */
  show(reply) {
    const { stage, sidebar, main, beside, charts } = reply.view;
    this.#working.advise(reply.view.long_wait);
    if (reply.screen !== this.#screen) {
      this.clear();
      this.#scrollToTop();
    }
    if (stage?.kind !== this.stage?.kind) this.#removeStage();
    this.#screen = this.main.dataset.screen = reply.screen;
    if (stage && !this.stage) {
      const { send, dialog, moved } = this.listener;
      this.stage = new Stage(stage.kind, this.styles[stage.kind], send, {
        share: () => dialog("share"),
        showCode: () => dialog("class"),
        moved,
      });
      this.surfaces[1].before(this.stage.element);
    }
    if (stage) this.stage?.show(stage, reply);
    this.history.show(reply.history);
    this.settings.show(sidebar);
    this.beside.show(beside);
    this.main.toggleAttribute("data-beside", beside.length > 0);
    this.heading.hidden = !stage || !main.length;
    this.below.show(main);
    this.charts.show(charts);
    this.dialog.show(reply.dialog);
    const lost = takeLostTexts();
    if (lost.length) this.complaint.show([reply.warning, ...lost].filter(Boolean).join("\n"));
    document.documentElement.dataset.shown = !this.heading.hidden ? "comparison" : stage ? "stage" : "";
  }

  /** Empties the page, on the way to another screen. */
  clear() {
    this.#removeStage();
    for (const list of [this.history, this.settings, this.beside, this.below]) list.show([]);
    this.charts.show({});
    this.heading.hidden = true;
    this.#screen = this.main.dataset.screen = "";
  }

  followTheme() {
    this.stage?.followTheme();
    for (const surface of this.surfaces) followTheme(surface);
    void this.charts.draw();
  }

  /** Streamlit scrolls an element of its own, and the other hosts the whole page. */
  #scrollToTop() {
    for (let outer = this.main.parentElement; outer; outer = outer.parentElement) outer.scrollTop = 0;
  }

  #reportScroll() {
    this.listener.scrolled(!this.heading.hidden && this.heading.getBoundingClientRect().top < innerHeight);
  }

  #removeStage() {
    this.stage?.destroy();
    this.stage = null;
  }
}
