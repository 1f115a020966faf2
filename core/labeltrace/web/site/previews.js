// What to show while Python loads: the view that the tab had before a reload, or one that the build
// computed.

import { BUILD } from "./updates.js";

/** @import { Shell } from "../shell/shell.js" */
/** @import { Reply } from "../shell/shell_types.js" */
/** @import { SiteFiles } from "./files.js" */
/** @import { SiteSettings } from "./site_types.js" */

const LAST_VIEW_KEY = "tab/last-view";
const LONGEST_LAST_VIEW = 1_000_000;

/** Returns the same key as `_key` in site/previews.py. @param {{ page: string, query: string }} address */
function previewKey({ page, query }) {
  const sorted = new URLSearchParams(query);
  sorted.sort();
  return `${page}?${sorted}`;
}

export class Previews {
  /** The reply that is drawn, with its scene. @type {Reply | null} */
  #shown = null;
  /** @type {{ build: string, url: string, reply: Reply } | null} */
  #beforeReload;

  /** @param {Shell} shell @param {SiteFiles} files @param {SiteSettings} settings */
  constructor(shell, files, settings) {
    this.shell = shell;
    this.files = files;
    this.settings = settings;
    this.#beforeReload = JSON.parse(shell.storage.read(LAST_VIEW_KEY) ?? "null");
    const drop = () => shell.storage.write({ [LAST_VIEW_KEY]: null });
    drop();
    addEventListener("pageshow", drop);
    addEventListener("pagehide", () => this.#saveLastView());
  }

  /** Remembers the reply that is drawn. @param {Reply} reply */
  remember(reply) {
    const stage = reply.view.stage && {
      ...reply.view.stage,
      scene: this.shell.layout.stage?.sceneText ?? "",
    };
    this.#shown = { ...reply, view: { ...reply.view, stage } };
  }

  /** @param {{ page: string, query: string }} address @returns {Promise<Reply | null>} */
  async at(address) {
    const last = this.#beforeReload;
    this.#beforeReload = null;
    if (last && last.build === BUILD && last.url === location.href) return last.reply;
    // The tab has its own state for this page, and an action on a preview would be applied to that.
    if (this.shell.storage.read(`tab/address/${address.page}`) !== undefined) return null;
    const name = this.settings.previews[previewKey(address)];
    if (!name) return null;
    return JSON.parse(this.settings.inlined[name] ?? (await this.files.text(name).catch(() => "null")));
  }

  #saveLastView() {
    const { storage, layout, outbox } = this.shell;
    if (!this.#shown || outbox.leftOver.length || this.#shown.screen !== layout.main.dataset.screen) return;
    const reply = { ...this.#shown, place: layout.stage?.place, dialog: null, writes: {}, downloads: [] };
    const text = JSON.stringify({ build: BUILD, url: location.href, reply });
    if (text.length < LONGEST_LAST_VIEW) storage.write({ [LAST_VIEW_KEY]: text });
  }
}
