// What a site's page, its worker and its build tell each other.

/** Each file's path and compressed size, by name. @typedef {Record<string, [string, number]>} FileTable */

/**
 * site/build.py and site/pages.py write these into the page.
 * @typedef {object} SiteSettings
 * @property {string} title
 * @property {Record<string, string>} pages Their titles, by path.
 * @property {Record<string, string>} styles
 * @property {string} worker The source of worker.js.
 * @property {string} sandbox The HTML of the frame in which programs run.
 * @property {FileTable} files
 * @property {string[]} other_pages The HTML files besides index.html.
 * @property {Record<string, string>} previews Their files' names, by address.
 * @property {Record<string, string>} inlined The files that the page holds itself.
 */

/**
 * A file's content is compressed, and null if its download failed.
 * @typedef {{ kind: "start", root: string, isForPrograms: boolean } | { kind: "request", text: string }
 *   | { kind: "file", name: string, content: ArrayBuffer | null }} ToWorker
 */

/**
 * @typedef {{ kind: "needs", name: string } | { kind: "ready" } | { kind: "reply", text: string }
 *   | { kind: "download failed" } | { kind: "crashed", cause: string }
 *   | { kind: "printed", text: string, isFirst: boolean }} FromWorker
 */

/** A worker, or the sandbox around one. @typedef {{ postMessage: (message: ToWorker) => void, terminate: () => void }} WorkerHandle */
/** @typedef {(onMessage: (message: FromWorker) => void) => WorkerHandle} StartWorker */

export {};
