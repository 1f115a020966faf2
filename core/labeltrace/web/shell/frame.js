// What goes around the shell where Streamlit does not: a title, links to the pages, and a sidebar that folds away.

import { button, html, icon } from "../common/dom.js";
import { smallScreen } from "./small_screen.js";

/** @import { Shell } from "./shell.js" */

const SIDEBAR_NAME = "Pages and settings";

/** @param {boolean} isFolded */
function fold(isFolded) {
  document.documentElement.toggleAttribute("data-folded", isFolded);
}

/** Returns the buttons that open and close the sidebar. Each passes the focus to the other. */
function foldButtons() {
  const toggle = (/** @type {boolean} */ isFolded) => {
    const hadFocus = document.activeElement instanceof HTMLButtonElement;
    fold(isFolded);
    if (hadFocus) (isFolded ? open : close).focus();
  };
  const close = button("Hide the sidebar", () => toggle(true), icon("M10 3 5 8l5 5"));
  const face = [icon("M2 4h12M2 8h12M2 12h12"), html("span", {}, SIDEBAR_NAME)];
  const open = button(SIDEBAR_NAME, () => toggle(false), ...face);
  open.className = "unfold";
  return { open, close };
}

export class Frame {
  /**
   * Fills the page's body.
   * @param {string} title @param {Record<string, string>} pages Their titles, by path.
   * @param {Shell} shell @param {() => void} onVisit Called after a link, Back or Forward.
   */
  constructor(title, pages, shell, onVisit) {
    this.title = title;
    this.pages = pages;
    this.routes = shell.host.routes;
    const visit = () => {
      this.mark();
      onVisit();
    };
    this.links = Object.keys(pages).map((page) => this.#link(page, visit));
    const { open, close } = foldButtons();
    const { layout } = shell;
    this.main = html("main", {}, layout.main);
    this.sidebar = html(
      "aside",
      { "aria-label": SIDEBAR_NAME },
      html("header", {}, html("b", {}, title), close),
      html("nav", { "aria-label": "Pages" }, ...this.links),
      layout.sidebar,
    );
    document.body.append(open, this.sidebar, this.main);
    this.mark();
    fold(smallScreen.matches);
    layout.followTheme();
    addEventListener("popstate", visit);
    smallScreen.addEventListener("change", () => fold(smallScreen.matches));
    this.main.addEventListener("pointerdown", () => smallScreen.matches && fold(true));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => layout.followTheme());
  }

  /** Marks the link of the page that the address names, and titles the tab. */
  mark() {
    const { page } = this.routes.here();
    for (const link of this.links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
    document.title = `${this.pages[page]} · ${this.title}`;
  }

  /** @param {string} page @param {() => void} visit */
  #link(page, visit) {
    const link = html("a", { href: this.routes.urlOf(page, ""), "data-page": page }, this.pages[page]);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      if (event.detail) link.blur(); // or the player would not get its keys
      if (smallScreen.matches) fold(true);
      // A live activity borrows the page, whose link then leads back to the page itself.
      const { page: here, query } = this.routes.here();
      if (page === here && !new URLSearchParams(query).has("activity", "live")) return;
      history.pushState(null, "", link.href);
      scrollTo(0, 0);
      visit();
    });
    return link;
  }
}
