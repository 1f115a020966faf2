// Runs a student's program in a sandboxed worker of its own, which Stop ends.

import { button, html } from "../common/dom.js";
import { Python } from "./python.js";

/** @import { SiteFiles } from "./files.js" */
/** @import { StartWorker } from "./site_types.js" */

export class ProgramRunner {
  element = html("div", { class: "running", role: "status", "data-testid": "running", hidden: "" });
  #job = "";

  /** @param {StartWorker} startWorker @param {SiteFiles} files @param {(trial: object) => void} finished */
  constructor(startWorker, files, finished) {
    this.finished = finished;
    this.python = new Python(
      startWorker,
      files,
      {
        loading: () => {},
        ready: () => {},
        cannotStart: (cause) => this.#fail(`Python did not start: ${cause ?? "a file did not download"}.`),
        replied: ({ trial, failure }) => {
          if (trial) this.#finish(trial);
          else this.#fail(String(failure));
        },
      },
      true,
    );
    const stop = () => {
      this.python.end();
      this.#fail("You stopped it. If it was taking long, look for a loop that never ends.");
    };
    this.element.append("Running your program… ", button("Stop", stop, "Stop"));
  }

  /** @param {string} job */
  run(job) {
    if (this.#job) this.python.end();
    this.#job = job;
    this.element.hidden = false;
    if (!this.python.isReady) this.python.start();
    this.python.post({ id: "", job });
  }

  /** @param {string} error */
  #fail(error) {
    if (this.#job) this.#finish({ task: JSON.parse(this.#job), error: error.slice(0, 1000) });
  }

  /** @param {object} trial */
  #finish(trial) {
    if (!this.#job) return;
    this.#job = "";
    this.element.hidden = true;
    this.finished(trial);
  }
}
