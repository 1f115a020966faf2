// A shell that talks to the app's server over HTTP. `server/app.py` is the other end.

import { API, FILES, ROOT, loadStyles, randomToken } from "./routes.js";
import { Shell } from "../shell/shell.js";

/** @import { Request, Routes } from "../shell/shell_types.js" */

const TOKEN_KEY = "labeltrace-tab";
const RETRY_MS = 1000;
const CLASS_TIMEOUT_MS = 5000;
const HEARTBEAT_MS = 30_000;
/** What a proxy says while the server behind it is down. */
const UNREACHABLE = [502, 503];

/** Returns the random name under which the server holds this tab's files. It outlasts a reload. */
function tabToken() {
  const fresh = randomToken();
  try {
    sessionStorage[TOKEN_KEY] ??= fresh;
    return String(sessionStorage[TOKEN_KEY]);
  } catch {
    return fresh; // storage is blocked
  }
}

const headers = { "Labeltrace-Tab": tabToken(), "Labeltrace-Root": ROOT.href };

/** @param {string} route @param {BodyInit} body @param {RequestInit} options */
function post(route, body, options = {}) {
  return fetch(new URL(route, API), { method: "POST", headers, body, ...options });
}

/** @param {"open" | "closing" | "forget"} news */
function tellOfTab(news) {
  post("tab", news, { keepalive: true }).catch(() => {});
}

/** Returns a refusal's text. A proxy's own is a web page. @param {Response} response */
async function reasonOf(response) {
  if (response.status === 504) return "That took longer than the proxy before the server waits.";
  if (response.headers.get("content-type")?.startsWith("text/plain")) return response.text();
  return `The server refused that (${response.status} ${response.statusText}).`;
}

/** Sends a file to the server's memory, and returns its id. @param {File} file */
async function upload(file) {
  const response = await post("uploads", file).catch(() => null);
  if (!response) throw new Error("It could not be sent. Choose it again.");
  if (!response.ok) throw new Error(await reasonOf(response));
  return response.text();
}

/** @param {string[]} pages @returns {Routes} */
function routesByPath(pages) {
  return {
    here() {
      const page = location.pathname.slice(ROOT.pathname.length).replace(/\/$/, "");
      return { page: pages.includes(page) ? page : "", query: location.search.slice(1) };
    },
    urlOf: (page, query) => ROOT.pathname + page + (query && `?${query}`),
  };
}

class Connection {
  #pending = new AbortController();
  #retryTimer = 0;

  /** @param {() => Shell} shell */
  constructor(shell) {
    this.shell = shell;
  }

  /** Sends a request in place of the pending one, whose work the server then stops. @param {Request} request */
  async send(request) {
    clearTimeout(this.#retryTimer);
    this.#pending.abort();
    const { signal } = (this.#pending = new AbortController());
    const reply = await this.#replyTo(request, signal).catch(() => null);
    if (signal.aborted) return;
    this.shell().showConnection(reply !== null);
    if (reply) this.shell().receive({ ...reply, id: request.id });
    else this.#retryTimer = setTimeout(() => this.shell().outbox.flush(), RETRY_MS);
  }

  /** Returns null if the server is not there. @param {Request} request @param {AbortSignal} signal */
  async #replyTo(request, signal) {
    const response = await post("actions", JSON.stringify(request), { signal });
    if (UNREACHABLE.includes(response.status)) return null;
    return response.ok ? response.json() : { resend: false, failure: await reasonOf(response) };
  }
}

/** @param {string[]} pages @param {() => void} followAddress Called once the shell has gone to another page. */
export async function startShell(pages, followAddress) {
  const connection = new Connection(() => shell);
  /** @type {Shell} */
  const shell = new Shell({
    routes: routesByPath(pages),
    styles: await loadStyles(),
    post: (request) => void connection.send(request),
    upload,
    run: (job) => void import("./programs.js").then(({ runProgram }) => runProgram(job, shell)),
    postToClass: (route, body) => post(route, body, { signal: AbortSignal.timeout(CLASS_TIMEOUT_MS) }),
    forget: () => tellOfTab("forget"),
    plotlyUrl: async () => new URL("plotly.js", FILES).href,
    followAddress,
  });
  setInterval(() => tellOfTab("open"), HEARTBEAT_MS);
  addEventListener("pagehide", () => tellOfTab("closing"));
  addEventListener("pageshow", ({ persisted }) => persisted && tellOfTab("open"));
  return shell;
}
