// Puts the shell into the two places that Streamlit's frame has for it.

import { smallScreen } from "../shell/small_screen.js";
import { startShell } from "./server.js";

/** @import { Shell } from "../shell/shell.js" */
/** @import { FrameData } from "./streamlit_loader.js" */

const LATE_RUN_MS = 600;

/** @type {Promise<Shell> | null} */
let started = null;
let correctionTimer = 0;

/** Has Streamlit run the page that the address names, as it does after Back. */
function markPage() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Has the shell follow Streamlit's links, Back and Forward.
 *
 * When Back is pressed twice quickly, the run for the first page ends after the second press.
 * Streamlit would then add that page to the history, which wipes out all that Forward led to.
 * @param {Shell} shell
 */
function followHistory(shell) {
  const push = history.pushState.bind(history);
  let followsLink = true;
  addEventListener("popstate", () => {
    followsLink = false;
    shell.followAddress();
  });
  addEventListener(
    "click",
    ({ target }) => (followsLink ||= target instanceof Element && !!target.closest("a")),
    true,
  );
  history.pushState = (state, title, url) => {
    if (followsLink || state?.isOurs) push(state, title, url);
  };
}

/** Clicks one of Streamlit's buttons, if it is there. @param {string} selector */
function press(selector) {
  const button = document.querySelector(selector);
  if (button instanceof HTMLElement) button.click();
}

/** Folds the sidebar away on a small screen. Streamlit does so only on a phone held upright. */
function foldSidebar() {
  const open = '[data-testid="stSidebar"][data-collapsed="false"]';
  if (smallScreen.matches) press(`${open} [data-testid="stSidebarCollapseButton"] button`);
}

/** @param {string[]} pages */
async function start(pages) {
  const shell = await startShell(pages, markPage);
  followHistory(shell);
  foldSidebar();
  smallScreen.addEventListener("change", () =>
    smallScreen.matches ? foldSidebar() : press('[data-testid="stExpandSidebarButton"]'),
  );
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest('[data-testid="stSidebarNavLink"]'))
      setTimeout(foldSidebar);
  });
  return shell;
}

/** Streamlit calls this for every run, and for a new theme. @param {FrameData} data @param {HTMLElement} parent */
export async function mount({ place, page, pages }, parent) {
  const shell = await (started ??= start(pages));
  const element = shell.layout[place];
  if (element.parentNode !== parent) parent.append(element);
  shell.layout.followTheme();
  shell.followAddress();
  // A late run leaves the wrong link marked.
  clearTimeout(correctionTimer);
  if (page !== shell.addressBar.page) correctionTimer = setTimeout(markPage, LATE_RUN_MS);
}
