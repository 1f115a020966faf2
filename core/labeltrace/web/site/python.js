// The page's end of worker.js. It holds the latest request until Python can take it, and restarts
// Python if that has crashed or is stuck on a request that has been replaced.

/** @import { SiteFiles } from "./files.js" */
/** @import { FromWorker, StartWorker, WorkerHandle } from "./site_types.js" */

/**
 * @typedef {object} PythonListener
 * @property {(share: number) => void} loading
 * @property {() => void} ready
 * @property {(cause: string | null) => void} cannotStart The cause is null if a download failed.
 * @property {(reply: any) => void} replied
 * @property {(text: string, isFirst: boolean) => void} [printed] By a student's program, as it runs.
 */

/** About as long as a restart takes. */
const REPLACED_REQUEST_TIMEOUT_MS = 3000;
const DOWNLOAD_FAILED =
  "That needs a file that did not download, so nothing has changed. Check the network and try again, or reload.";

export class Python {
  isReady = false;
  /** @type {WorkerHandle | null} */
  #worker = null;
  /** The request that is yet to be sent. @type {{ id: string } | null} */
  #waiting = null;
  /** The request that Python is working on. @type {{ id: string, since: number } | null} */
  #running = null;
  #timer = 0;
  #bytes = { needed: 0, sent: 0 };

  /** @param {StartWorker} startWorker @param {SiteFiles} files @param {PythonListener} listener */
  constructor(startWorker, files, listener, isForPrograms = false) {
    this.startWorker = startWorker;
    this.files = files;
    this.listener = listener;
    this.isForPrograms = isForPrograms;
  }

  /** Starts a new worker, unless one is starting already. */
  start() {
    if (this.#worker && !this.isReady) return;
    this.#stop();
    this.#bytes = { needed: 0, sent: 0 };
    this.listener.loading(0);
    this.#worker = this.startWorker((message) => this.#onMessage(message));
    const root = location.origin + location.pathname;
    this.#worker.postMessage({ kind: "start", root, isForPrograms: this.isForPrograms });
  }

  /** Sends a request, which replaces any unanswered one. @param {{ id: string } & Record<string, unknown>} request */
  post(request) {
    this.#waiting = request;
    if (!this.#running) return this.#sendWaiting();
    clearTimeout(this.#timer);
    const delay = this.#running.since + REPLACED_REQUEST_TIMEOUT_MS - Date.now();
    this.#timer = setTimeout(() => this.start(), delay);
  }

  /** Ends the worker, whatever it is doing, and drops the requests. */
  end() {
    this.#waiting = null;
    this.#stop();
  }

  #sendWaiting() {
    if (!this.isReady || this.#running || !this.#waiting) return;
    this.#worker?.postMessage({ kind: "request", text: JSON.stringify(this.#waiting) });
    this.#running = { id: this.#waiting.id, since: Date.now() };
    this.#waiting = null;
  }

  /** @param {FromWorker} message */
  #onMessage(message) {
    if (message.kind === "needs") void this.#sendFile(message.name);
    else if (message.kind === "printed") this.listener.printed?.(String(message.text), message.isFirst);
    else if (message.kind === "reply") this.#finish(JSON.parse(message.text));
    else if (message.kind === "ready") {
      this.isReady = true;
      this.#sendWaiting();
      this.listener.ready();
    } else if (!this.isReady) {
      this.#stop();
      this.listener.cannotStart(message.kind === "crashed" ? message.cause : null);
    } else if (message.kind === "download failed") this.#fail(DOWNLOAD_FAILED, this.#running?.id);
    else {
      const id = this.#running?.id;
      this.start();
      this.#fail(`Python stopped (${message.cause}), and changed nothing. It is starting again.`, id);
    }
  }

  /** @param {string} name */
  async #sendFile(name) {
    // A student's program can ask for anything, and gets only the site's own files.
    if (!Object.hasOwn(this.files.table, name)) return;
    const worker = this.#worker;
    const [, size] = this.files.table[name];
    this.#bytes.needed += size;
    const content = await this.files.compressed(name).catch(() => null);
    if (worker !== this.#worker) return;
    worker?.postMessage({ kind: "file", name, content });
    this.#bytes.sent += size;
    if (!this.isReady) this.listener.loading(this.#bytes.sent / this.#bytes.needed);
  }

  /** @param {string} failure */
  #fail(failure, id = "") {
    this.#finish({ id, failure, resend: false });
  }

  /** @param {object} reply */
  #finish(reply) {
    clearTimeout(this.#timer);
    this.#running = null;
    this.#sendWaiting();
    this.listener.replied(reply);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
    this.#running = null;
    this.isReady = false;
  }
}
