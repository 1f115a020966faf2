// Runs the shell in a static site, with Python in a worker.

import { html } from "../common/dom.js";
import { Frame } from "../shell/frame.js";
import { Shell } from "../shell/shell.js";
import { SiteFiles } from "./files.js";
import { LoadingNote } from "./loading_note.js";
import { cacheForOffline } from "./offline.js";
import { Previews } from "./previews.js";
import { ProgramRunner } from "./program_runner.js";
import { Python } from "./python.js";
import { UpdateCheck } from "./updates.js";
import { startWorker } from "./workers.js";

/** @import { ErrorReply, Reply, Routes } from "../shell/shell_types.js" */
/** @import { SiteSettings } from "./site_types.js" */

const NOT_A_PAGE = "That link is for a page that only the full app has.";

/** Reads and writes the addresses of `site_link` in screens/dispatch/addresses.py. @param {SiteSettings["pages"]} pages @returns {Routes} */
function routesByQuery(pages) {
  return {
    here() {
      const page = new URLSearchParams(location.search).get("page") ?? "";
      if (!Object.hasOwn(pages, page)) return { page: "", query: "" };
      const fields = location.search.slice(1).split("&");
      return { page, query: fields.filter((field) => !field.startsWith("page=")).join("&") };
    },
    urlOf(page, query) {
      const search = [page && `page=${page}`, query].filter(Boolean).join("&");
      return location.pathname + (search && `?${search}`);
    },
  };
}

class SitePage {
  #hasStartedCaching = false;

  /** @param {SiteSettings} settings */
  constructor(settings) {
    this.settings = settings;
    this.routes = routesByQuery(settings.pages);
    this.files = new SiteFiles(new URL(".", location.href).href, settings.files, () => this.updates.check());
    this.note = new LoadingNote(() => this.python.start());
    this.python = new Python((onMessage) => startWorker(settings.worker, onMessage), this.files, {
      loading: (share) => this.note.showLoading(share),
      ready: () => this.shell.outbox.isEmpty && this.#showReady(),
      cannotStart: (cause) => this.note.showFailure(cause),
      replied: (reply) => this.#onReply(reply),
    });
    this.runner = new ProgramRunner(
      async () => ({ sandbox: settings.sandbox, worker: settings.worker, files: this.files }),
      (trial) => this.shell.report(trial),
    );
    this.shell = new Shell({
      run: (job) => void this.runner.run(job),
      routes: this.routes,
      styles: settings.styles,
      post: (request) => {
        if (!this.python.isReady && request.actions.at(-1)?.name !== "arrive") this.note.noteChange();
        this.python.post(request);
      },
      plotlyUrl: () => this.files.scriptUrl("plotly.js"),
      followAddress: () => this.frame.mark(),
    });
    this.updates = new UpdateCheck();
    this.shell.layout.complaint.element.after(this.updates.message.element);
    this.previews = new Previews(this.shell, this.files, settings);
    this.frame = new Frame(settings.title, settings.pages, this.shell, () => this.#arrive());
  }

  async open() {
    this.frame.sidebar.append(
      html("footer", {}, html("a", { href: "credits.html" }, "Credits and licences")),
    );
    this.frame.main.append(this.note.element);
    this.shell.layout.messages.append(this.runner.element);
    addEventListener("online", () => this.note.hasFailed && this.python.start());
    if (location.protocol === "file:") this.note.showFailure(null);
    else {
      this.python.start();
      this.updates.start();
    }
    await this.#arrive();
  }

  async #arrive() {
    const [address, url] = [this.routes.here(), location.href];
    if (!this.shell.addressBar.hasMoved) return;
    this.shell.followAddress();
    if ((new URLSearchParams(location.search).get("page") ?? "") !== address.page)
      this.shell.layout.complaint.show(NOT_A_PAGE);
    if (this.python.isReady) return;
    const reply = await this.previews.at(address);
    if (!reply || this.python.isReady || location.href !== url) return;
    this.shell.preview(reply);
    this.previews.remember(reply);
  }

  /** @param {Reply | ErrorReply} reply */
  #onReply(reply) {
    const isAwaited = this.shell.outbox.awaits(reply.id);
    if (this.python.isReady) this.#showReady();
    this.shell.receive(reply);
    if (!isAwaited || "resend" in reply || !this.shell.outbox.isEmpty) return;
    this.previews.remember(reply);
  }

  #showReady() {
    this.note.showReady();
    // Not sooner, or the other files would compete with the first reply.
    if (!this.#hasStartedCaching) void this.#cache();
  }

  async #cache() {
    this.#hasStartedCaching = true;
    const isCached = await cacheForOffline(this.files, this.settings.other_pages);
    document.documentElement.dataset.offline = isCached ? "ready" : "";
  }
}

await new SitePage(JSON.parse(document.getElementById("settings")?.textContent ?? "")).open();
