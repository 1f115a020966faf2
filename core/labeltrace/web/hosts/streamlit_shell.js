// Runs the shell in a Streamlit page. A request goes up as the state of one slot, and the reply
// comes down as the data of another. pages/host/line.py is the other end.

import { isScreenLarge } from "../common/theme.js";
import { Shell } from "../shell/shell.js";

/** @import { Action } from "../common/player_types.js" */
/** @import { ErrorReply, Reply, Routes } from "../shell/shell_types.js" */
/** @import { Slot } from "./streamlit_slot.js" */

/**
 * What every run of the script sends.
 * @typedef {object} Signal
 * @property {string} page
 * @property {Reply | ErrorReply | null} reply The latest.
 * @property {{ id: string, action: Action } | null} errand From a button that Streamlit drew.
 */

const STRAY_RUN_MS = 600;
const MOST_RETURNS = 3;

const streamlitPage =
  /** @type {{ labeltraceSlots?: Record<string, Slot>, isLabeltraceRunning?: boolean }} */ (window);

/** @param {Uint8Array} bytes */
function fromJson(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Streamlit drops what is sent while it has no connection. @param {(isConnected: boolean) => void} listener */
function watchConnection(listener) {
  const [app, state] = [document.querySelector("[data-test-connection-state]"), "data-test-connection-state"];
  const watcher = new MutationObserver(() =>
    setTimeout(() => listener(app?.getAttribute(state) === "CONNECTED")),
  );
  if (app) watcher.observe(app, { attributeFilter: [state] });
}

/**
 * When Back is pressed twice quickly, the run for the first page ends after the second press, and
 * Streamlit then adds that page to the history, which wipes out all that Forward led to.
 */
function keepLateRunsOutOfHistory() {
  const push = history.pushState.bind(history);
  let followsLink = true;
  addEventListener("popstate", () => (followsLink = false));
  addEventListener(
    "click",
    ({ target }) => (followsLink ||= target instanceof Element && !!target.closest("a")),
    true,
  );
  history.pushState = (state, title, url) => {
    if (followsLink || state?.isOurs) push(state, title, url);
  };
}

/** As after Back, Streamlit then runs the page that the address names. */
function followAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Streamlit sends a request to the page of its last run. After several quick Backs that can be a
 * page that the user has left, which answers nothing, and no further run would follow.
 * @param {Shell} shell @returns {(page: string) => void} To be told the page of each run.
 */
function returnFromStrayRuns(shell) {
  let [timer, tries] = [0, 0];
  return (page) => {
    clearTimeout(timer);
    if (page === shell.addressBar.page) {
      if (tries) shell.outbox.flush();
      tries = 0;
    } else if (tries < MOST_RETURNS) {
      timer = setTimeout(() => {
        tries++;
        followAddress();
      }, STRAY_RUN_MS);
    }
  };
}

/** @param {string[]} pages @returns {Routes} */
function routesByPath(pages) {
  const pageHere = () => pages.find((page) => page && location.pathname.endsWith(`/${page}`)) ?? "";
  return {
    here: () => ({ page: pageHere(), query: location.search.slice(1) }),
    urlOf(page, query) {
      const root = location.pathname.slice(0, location.pathname.length - pageHere().length);
      return root.replace(/\/?$/, "/") + page + (query && `?${query}`);
    },
  };
}

/** @param {{ pages: string[], styles: Record<string, string> }} settings */
function runShell({ pages, styles }) {
  const shell = new Shell({
    routes: routesByPath(pages),
    styles,
    post: (request, page) =>
      streamlitPage.labeltraceSlots?.labeltrace_carrier.setStateValue("request", {
        ...request,
        page,
        is_large: isScreenLarge(),
      }),
    followAddress,
  });
  const hearOfRun = returnFromStrayRuns(shell);
  let [heard, errand] = [/** @type {Uint8Array | null} */ (null), ""];
  const onSlot = () => {
    const {
      labeltrace_carrier: carrier,
      labeltrace_main: main,
      labeltrace_sidebar: sidebar,
    } = streamlitPage.labeltraceSlots ?? {};
    if (sidebar && shell.layout.sidebar.parentNode !== sidebar.parentElement)
      sidebar.parentElement.append(shell.layout.sidebar);
    if (!carrier || !main?.data) return;
    if (shell.layout.main.parentNode !== main.parentElement) main.parentElement.append(shell.layout.main);
    if (main.data === heard || !shell.layout.surfaces.every(({ dataset }) => dataset.theme))
      shell.layout.followTheme();
    if (main.data === heard) return;
    /** @type {Signal} */
    const signal = fromJson((heard = main.data));
    if (signal.reply) shell.hear(signal.reply);
    if (signal.page === shell.addressBar.page) shell.followAddress();
    hearOfRun(signal.page);
    if (signal.errand && signal.errand.id !== errand) shell.send(signal.errand.action);
    errand = signal.errand?.id ?? errand;
  };
  addEventListener("labeltrace-slot", onSlot);
  keepLateRunsOutOfHistory();
  watchConnection((isConnected) => shell.hearOfConnection(isConnected));
  onSlot();
}

/** Streamlit may call this again, as for a new theme. @param {{ data: Uint8Array }} component */
export default function startShell({ data }) {
  if (streamlitPage.isLabeltraceRunning) return;
  streamlitPage.isLabeltraceRunning = true;
  runShell(fromJson(data));
}
