// Notices that the site has been rebuilt. A browser may take the page from its HTTP cache without
// asking the host, and a tab may stay open for weeks.

import { button } from "../common/dom.js";
import { Message } from "../shell/overlays.js";

const UPDATED = "This course has been updated. Reload to get the new version.";

/** Returns the id that site/pages.py gave a page's build. A sign-in page has none. @param {string} page */
export function buildOf(page) {
  return /<meta name="labeltrace-build" content="(\w+)">/.exec(page)?.[1];
}

export const BUILD = buildOf(document.querySelector("meta[name=labeltrace-build]")?.outerHTML ?? "");

export class UpdateCheck {
  message = new Message(
    "updated",
    button("Reload", () => location.reload(), "Reload"),
  );
  /** The address that was loaded. The browser has it cached, so the host need not send it again. */
  #url = location.href;
  #mayReload = false;

  /** Checks now, and whenever the user comes back to the tab. */
  start() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    // If a reload has brought an old page, another might do so for ever.
    this.#mayReload = navigation?.type !== "reload";
    for (const event of ["pointerdown", "keydown"])
      addEventListener(event, () => (this.#mayReload = false), { capture: true, once: true });
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("pageshow", ({ persisted }) => persisted && this.check());
    void this.check();
  }

  /** If the host has another build, reloads a page that is still untouched, and else offers to. */
  async check() {
    const page = await fetch(this.#url, { cache: "no-cache" })
      .then((response) => response.text())
      .catch(() => ""); // there is no network
    const build = buildOf(page);
    if (!build || build === BUILD) return;
    if (this.#mayReload) location.reload();
    else this.message.show(UPDATED);
  }
}
