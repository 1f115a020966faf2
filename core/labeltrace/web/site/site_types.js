// What a site's page, its worker and its build tell each other.

/** @import { ErrorReply, Reply } from "../shell/shell_types.js" */

/** Each file's path and compressed size, by name. @typedef {Record<string, [string, number]>} FileTable */

/**
 * site/build.py and site/pages.py write these into the page.
 * @typedef {object} SiteSettings
 * @property {string} title
 * @property {Record<string, string>} pages Their titles, by path.
 * @property {Record<string, string>} styles
 * @property {string} worker Its script.
 * @property {FileTable} files
 * @property {string[]} other_pages The HTML files besides index.html.
 * @property {Record<string, string>} previews Their files' names, by address.
 * @property {Record<string, string>} inlined The files that the page holds itself.
 */

/** @typedef {{ reply: Reply | ErrorReply }} SiteAnswer */

/** @typedef {{ kind: "start", folder: string, root: string, files: FileTable, isForPrograms: boolean } | { kind: "request", text: string }} ToWorker */

/**
 * @typedef {{ kind: "progress", share: number } | { kind: "ready" }
 *   | { kind: "answer", text: string } | { kind: "unreachable" } | { kind: "broken", cause: string }} FromWorker
 */

export {};
