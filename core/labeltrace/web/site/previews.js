// What to show while Python loads: the view that the tab had before a reload, or one that the build
// worked out.

/** @import { Shell } from "../shell/shell.js" */
/** @import { Reply } from "../shell/shell_types.js" */
/** @import { SiteFiles } from "./files.js" */
/** @import { SiteSettings } from "./site_types.js" */

const LAST_VIEW_KEY = "tab/last-view";
const LONGEST_LAST_VIEW = 1_000_000;

/** As in site/previews.py. @param {{ page: string, query: string }} address */
function previewKey({ page, query }) {
  const sorted = new URLSearchParams(query);
  sorted.sort();
  return `${page}?${sorted}`;
}

export class Previews {
  /** The latest, with its scene. @type {Reply | null} */
  #heard = null;
  /** @type {{ build: string, url: string, reply: Reply } | null} */
  #beforeReload;

  /** @param {Shell} shell @param {SiteFiles} files @param {SiteSettings} settings */
  constructor(shell, files, settings) {
    this.shell = shell;
    this.files = files;
    this.settings = settings;
    this.build = settings.files.library[0];
    this.#beforeReload = JSON.parse(shell.storage.read(LAST_VIEW_KEY) ?? "null");
    const drop = () => shell.storage.write({ [LAST_VIEW_KEY]: null });
    drop();
    addEventListener("pageshow", drop);
    addEventListener("pagehide", () => this.#keepLastView());
  }

  /** Takes note of what is drawn. @param {Reply} reply */
  follow(reply) {
    const stage = reply.view.stage && {
      ...reply.view.stage,
      scene: this.shell.layout.stage?.sceneText ?? "",
    };
    this.#heard = { ...reply, view: { ...reply.view, stage } };
  }

  /** @param {{ page: string, query: string }} address @returns {Promise<Reply | null>} */
  async at(address) {
    const last = this.#beforeReload;
    this.#beforeReload = null;
    if (last?.build === this.build && last.url === location.href) return last.reply;
    // An action on a view that is not the user's own would go astray.
    if (this.shell.storage.read(`tab/address/${address.page}`) !== undefined) return null;
    const name = this.settings.previews[previewKey(address)];
    if (!name) return null;
    return JSON.parse(this.settings.inlined[name] ?? (await this.files.text(name).catch(() => "null")));
  }

  #keepLastView() {
    const { storage, layout, outbox } = this.shell;
    if (!this.#heard || outbox.leftOver.length || this.#heard.screen !== layout.main.dataset.screen) return;
    const reply = { ...this.#heard, place: layout.stage?.place, dialog: null, writes: {}, downloads: [] };
    const text = JSON.stringify({ build: this.build, url: location.href, reply });
    if (text.length < LONGEST_LAST_VIEW) storage.write({ [LAST_VIEW_KEY]: text });
  }
}
