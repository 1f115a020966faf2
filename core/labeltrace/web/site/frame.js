// What a site puts around the shell: its title, the links to its pages, and a sidebar that folds away.

import { button, html, icon } from "../common/dom.js";

/** @import { Routes } from "../shell/shell_types.js" */
/** @import { SiteSettings } from "./site_types.js" */

const narrowScreen = matchMedia("(max-width: 899px)"); // as in site.css

export class Frame {
  main = html("main");
  settings = html("div");

  /** @param {SiteSettings} site @param {Routes} routes @param {() => void} onVisit */
  constructor(site, routes, onVisit) {
    this.site = site;
    this.links = Object.entries(site.pages).map(([page, title]) => {
      const link = html("a", { href: routes.urlOf(page, ""), "data-page": page }, title);
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        if (event.detail) link.blur(); // or the player would not get its keys
        if (narrowScreen.matches) this.#fold(true);
        if (page === routes.here().page) return;
        history.pushState(null, "", link.href);
        scrollTo(0, 0);
        onVisit();
      });
      return link;
    });
    const toggle = (/** @type {boolean} */ isFolded, /** @type {HTMLElement} */ next) => {
      const hadFocus = document.activeElement instanceof HTMLButtonElement;
      this.#fold(isFolded);
      if (hadFocus) next.focus();
    };
    const name = "Pages and settings";
    /** @type {HTMLButtonElement} */
    const close = button("Hide the sidebar", () => toggle(true, open), icon("M10 3 5 8l5 5"));
    const open = button(
      name,
      () => toggle(false, close),
      icon("M2 4h12M2 8h12M2 12h12"),
      html("span", {}, name),
    );
    open.className = "unfold";
    this.sidebar = html(
      "aside",
      { "aria-label": name },
      html("header", {}, html("b", {}, site.title), close),
      html("nav", { "aria-label": "Pages" }, ...this.links),
      this.settings,
      html("footer", {}, html("a", { href: "credits.html" }, "Credits and licences")),
    );
    document.body.append(open, this.sidebar, this.main);
    this.#fold(narrowScreen.matches);
    narrowScreen.addEventListener("change", () => this.#fold(narrowScreen.matches));
    this.main.addEventListener("pointerdown", () => narrowScreen.matches && this.#fold(true));
  }

  /** @param {string} page */
  mark(page) {
    for (const link of this.links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
    document.title = `${this.site.pages[page]} · ${this.site.title}`;
  }

  /** @param {boolean} isFolded */
  #fold(isFolded) {
    document.documentElement.toggleAttribute("data-folded", isFolded);
  }
}
