// Shows the progress of loading Python, and what to do if that fails.

import { button, html, setText } from "../common/dom.js";

const FROM_A_FILE =
  "Editing needs a web address, and this page was opened as a file. Ask your lecturer for the link. " +
  "If the site is yours, put it on a web host, or add --serve to the command “labeltrace site”.";
/** The download fills the bar up to 1. The rest stands for starting Python. */
const PROGRESS_MAX = 1.25;
const NO_DOWNLOAD = "Editing did not download. Check the network. Your changes wait until then.";

export class LoadingNote {
  #text = html("span", { role: "status" });
  #bar = html("progress", { "aria-label": "Loading", max: PROGRESS_MAX });
  #buttons = html("div");
  element = html("div", { class: "loading", "data-testid": "loading" }, this.#text, this.#bar, this.#buttons);
  #hasChange = false;

  /** @param {() => void} retry */
  constructor(retry) {
    this.retry = retry;
  }

  get hasFailed() {
    return document.documentElement.dataset.python === "failed";
  }

  /** @param {number} share Of the download. */
  showLoading(share) {
    this.#bar.value = share;
    this.#buttons.replaceChildren();
    this.#show("loading", this.#hasChange ? "Your change follows in a moment…" : "Editing is on its way…");
  }

  noteChange() {
    this.#hasChange = true;
    if (document.documentElement.dataset.python === "loading") this.showLoading(this.#bar.value);
  }

  showReady() {
    this.#hasChange = false;
    this.#show("ready", "");
  }

  /** @param {string | null} cause Null if a download failed. */
  showFailure(cause) {
    if (location.protocol === "file:") return this.#show("failed", FROM_A_FILE);
    this.#buttons.replaceChildren(
      button("Try again", this.retry, "Try again"),
      button("Reload", () => location.reload(), "Reload"),
    );
    if (top !== self)
      this.#buttons.append(html("a", { href: location.href, target: "_blank" }, "Open in its own tab"));
    const broken = `Editing could not start (${cause}). It needs a recent Chrome, Edge, Firefox or Safari.`;
    this.#show("failed", cause === null ? NO_DOWNLOAD : broken);
  }

  /** @param {"loading" | "ready" | "failed"} state @param {string} text */
  #show(state, text) {
    document.documentElement.dataset.python = state;
    setText(this.#text, text);
  }
}
