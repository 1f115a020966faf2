// After a restart, Streamlit reconnects to a server that knows nothing of this tab, and drops its
// edits without a word. The address holds the view, so the cure is a reload.

const ANSWER_MS = 5000;

export class Reconnection {
  #timer = 0;
  #greetings = 0;

  /** @param {() => void} greet Asks the server to count one more greeting. @param {AbortSignal} signal */
  constructor(greet, signal) {
    const app = document.querySelector("[data-test-connection-state]");
    const watcher = new MutationObserver(() => {
      clearTimeout(this.#timer);
      if (app?.getAttribute("data-test-connection-state") !== "CONNECTED") return;
      this.#timer = setTimeout(() => location.reload(), ANSWER_MS);
      greet();
    });
    if (app) watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
    signal.addEventListener("abort", () => {
      watcher.disconnect();
      clearTimeout(this.#timer);
    });
  }

  /** @param {import("../common/stage_types.js").Visit} visit @returns {boolean} Whether the server still knows us. */
  hear({ id, greetings }) {
    const isKnown = (document.documentElement.dataset.visit ??= id) === id;
    if (!isKnown) location.reload();
    if (greetings !== this.#greetings) clearTimeout(this.#timer);
    this.#greetings = greetings;
    return isKnown;
  }
}
