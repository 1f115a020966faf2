// The page's end of the worker. It holds the latest request until Python can take it, and starts
// Python again if that has broken or is stuck on a request that no longer counts.

/** @import { SiteFiles } from "./files.js" */
/** @import { FromWorker, SiteAnswer, ToWorker } from "./site_types.js" */

/**
 * @typedef {object} PythonListener
 * @property {(share: number) => void} loading
 * @property {() => void} ready
 * @property {(cause: string | null) => void} cannotStart With no cause where a file did not come.
 * @property {(answer: SiteAnswer) => void} answered
 */

/** About as long as starting again takes. */
const STALE_JOB_MS = 3000;
const NO_FILE =
  "That needs a file that did not download, so nothing has changed. Check the network and try again, or reload.";

export class Python {
  isReady = false;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ id: string } | null} */
  #waiting = null;
  /** @type {{ id: string, since: number } | null} */
  #job = null;
  #timer = 0;
  #isStarting = false;

  /** @param {string} script The worker's. @param {SiteFiles} files @param {PythonListener} listener */
  constructor(script, files, listener, isForPrograms = false) {
    this.isForPrograms = isForPrograms;
    this.scriptUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.files = files;
    this.listener = listener;
  }

  start() {
    if (this.#isStarting) return;
    this.#stop();
    this.#isStarting = true;
    this.listener.loading(0);
    this.#worker = new Worker(this.scriptUrl, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#hear({ kind: "broken", cause: event.message || "this page may not start a worker" });
    };
    const root = location.origin + location.pathname;
    const { folder, table } = this.files;
    this.#tell({ kind: "start", folder, root, files: table, isForPrograms: this.isForPrograms });
  }

  /** It holds all that earlier unanswered ones did. @param {{ id: string } & Record<string, unknown>} request */
  post(request) {
    this.#waiting = request;
    if (!this.#job) return this.#sendWaiting();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.start(), this.#job.since + STALE_JOB_MS - Date.now());
  }

  /** Ends the worker, whatever it is doing, and forgets what it was asked. */
  end() {
    this.#waiting = null;
    this.#stop();
  }

  #sendWaiting() {
    if (!this.isReady || this.#job || !this.#waiting) return;
    this.#tell({ kind: "request", text: JSON.stringify(this.#waiting) });
    [this.#job, this.#waiting] = [{ id: this.#waiting.id, since: Date.now() }, null];
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "progress") this.listener.loading(message.share);
    else if (message.kind === "answer") this.#finish(JSON.parse(message.text));
    else if (message.kind === "ready") {
      [this.isReady, this.#isStarting] = [true, false];
      this.#sendWaiting();
      this.listener.ready();
    } else if (!this.isReady) {
      this.#stop();
      this.listener.cannotStart(message.kind === "broken" ? message.cause : null);
    } else if (message.kind === "unreachable") this.#fail(NO_FILE, this.#job?.id);
    else {
      const id = this.#job?.id;
      this.start();
      this.#fail(`Python stopped (${message.cause}), and changed nothing. It is starting again.`, id);
    }
  }

  /** @param {string} failure */
  #fail(failure, id = "") {
    this.#finish({ reply: { id, failure, resend: false } });
  }

  /** @param {SiteAnswer} answer */
  #finish(answer) {
    clearTimeout(this.#timer);
    this.#job = null;
    this.#sendWaiting();
    this.listener.answered(answer);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    [this.#worker, this.#job, this.isReady, this.#isStarting] = [null, null, false, false];
  }

  /** @param {ToWorker} message */
  #tell(message) {
    this.#worker?.postMessage(message);
  }
}
