// Offers to export My work where the browser may delete it. Safari does so after a week without a
// visit, and in another site's frame as soon as the visit ends. Others do when the disk is full.

import { button } from "../common/dom.js";
import { smallScreen } from "./small_screen.js";
import { Message } from "./overlays.js";

/** @import { OnReply } from "../common/player_types.js" */
/** @import { Changes } from "./shell_types.js" */
/** @import { BrowserStorage } from "./storage.js" */

const UNEXPORTED_KEY = "tab/unexported";
const WARNED_KEY = "tab/export-warned";
const WARNING = "This browser may delete your work once you leave. Export it to keep a copy.";

export class ExportOffer {
  /** For the toolbar. It shows while this tab has work that is at risk and not exported. */
  button = button(WARNING, () => this.export(), "Export");
  /** Shown once in a tab, where the loss is near or the toolbar is folded away. */
  message = new Message(
    "export-note",
    button("Export", () => this.export(), "Export"),
  );

  /** @param {BrowserStorage} storage @param {(onReply: OnReply) => void} exportWork */
  constructor(storage, exportWork) {
    this.storage = storage;
    this.exportWork = exportWork;
    this.button.className = "at-risk";
    this.button.dataset.testid = "export-offer";
    this.button.ariaLabel = "Export a copy";
    this.button.hidden = true;
    void this.#update();
  }

  /** Call it with each reply's writes, once they are stored. @param {Changes} changes */
  noteChanges(changes) {
    const work = Object.entries(changes).filter(([key]) => key.startsWith("work/"));
    if (work.some(([, text]) => text !== null)) this.storage.write({ [UNEXPORTED_KEY]: "1" });
    else if (work.length && !this.storage.hasWork) this.storage.write({ [UNEXPORTED_KEY]: null });
    if (work.length) void this.#update();
  }

  get isShown() {
    return !this.button.hidden;
  }

  export() {
    this.exportWork((refusal) => {
      if (!refusal) this.storage.write({ [UNEXPORTED_KEY]: null });
      void this.#update();
    });
  }

  async #update() {
    // Not before there is work, since Firefox asks the user.
    if (this.storage.read(UNEXPORTED_KEY)) await this.storage.requestPersistence();
    this.button.hidden = !this.storage.read(UNEXPORTED_KEY) || this.storage.isPersistent;
    if (this.button.hidden) return this.message.show("");
    const isUrgent = this.storage.isThirdParty || smallScreen.matches;
    if (!isUrgent || this.storage.fault || this.storage.read(WARNED_KEY)) return;
    this.storage.write({ [WARNED_KEY]: "1" });
    this.message.show(WARNING);
  }
}
