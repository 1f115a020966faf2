// Runs a student's program in a sandboxed worker of its own, which Stop ends.

import { button, html, setText } from "../common/dom.js";
import { Python } from "./python.js";
import { startSandboxedWorker } from "./workers.js";

/** @import { SiteFiles } from "./files.js" */
/** The frame's HTML, the worker's source, and the files that it needs. @typedef {{ sandbox: string, worker: string, files: SiteFiles }} Sandbox */

/** As in teaching/practice/writing.py. */
const LONGEST_TEXT = 2000;
const STOPPED = "You stopped it. If it was taking long, look for a loop that never ends.";

/** Returns the text's start, without cutting an emoji in two. @param {string} text */
function clipped(text) {
  return [...text].slice(0, LONGEST_TEXT).join("");
}

export class ProgramRunner {
  element = html("div", { class: "running", role: "status", "data-testid": "running", hidden: "" });
  #status = html("span");
  /** @type {Python | null} */
  #python = null;
  #job = "";
  /** What the program has printed on the tree that it is searching. */
  #printed = "";

  /** @param {() => Promise<Sandbox>} loadSandbox @param {(trial: object) => void} finished */
  constructor(loadSandbox, finished) {
    this.loadSandbox = loadSandbox;
    this.finished = finished;
    const stop = () => {
      this.#python?.end();
      this.#fail(STOPPED);
    };
    this.element.append(this.#status, button("Stop", stop, "Stop"));
  }

  /** @param {string} job */
  async run(job) {
    if (this.#job) this.#python?.end();
    this.#job = job;
    this.#printed = "";
    this.#showStatus();
    this.element.hidden = false;
    try {
      const sandbox = this.#python ? null : await this.loadSandbox();
      if (sandbox) this.#python ??= this.#pythonIn(sandbox);
    } catch (error) {
      return this.#fail(`Python did not start. ${/** @type {Error} */ (error).message}`);
    }
    if (this.#job !== job || !this.#python) return; // it was stopped or replaced meanwhile
    if (!this.#python.isReady) this.#python.start();
    this.#python.post({ id: "", job });
  }

  /** @param {Sandbox} sandbox */
  #pythonIn({ sandbox, worker, files }) {
    return new Python(
      (onMessage) => startSandboxedWorker(sandbox, worker, onMessage),
      files,
      {
        loading: () => {},
        ready: () => this.#showStatus(),
        cannotStart: (cause) => {
          this.#python = null; // a restarted server may have other files
          this.#fail(`Python did not start: ${cause ?? "a file did not download"}.`);
        },
        printed: (text, isFirst) => (this.#printed = clipped((isFirst ? "" : this.#printed) + text)),
        replied: ({ trial, failure }) => (trial ? this.#finish(trial) : this.#fail(String(failure))),
      },
      true,
    );
  }

  #showStatus() {
    setText(
      this.#status,
      this.#python?.isReady ? "Running your program…" : "Starting Python, slowly the first time…",
    );
  }

  /** @param {string} error */
  #fail(error) {
    if (this.#job)
      this.#finish({ task: JSON.parse(this.#job), error: clipped(error), printed: this.#printed });
  }

  /** @param {object} trial */
  #finish(trial) {
    if (!this.#job) return;
    this.#job = "";
    this.element.hidden = true;
    this.finished(trial);
  }
}
