// Runs the screens under Pyodide, off the page's thread. python.js is the other end.

import { SiteFiles, Unreachable } from "./files.js";
import { install, PYTHON_ENVIRONMENT } from "./python_set_up.js";

/** @import { FromWorker, ToWorker } from "./site_types.js" */

const RUNTIME = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const FIRST_ARCHIVES = ["packages", "library", "course"];

/** @type {{ files: SiteFiles, pyodide: any, answer: (request: string) => string }} */
let running;

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** Starts them all at once, and reports the share that has come. @param {SiteFiles} files @param {string[]} names */
function downloads(files, names) {
  const total = names.reduce((sum, name) => sum + files.table[name][1], 0);
  let done = 0;
  return names.map(async (name) => {
    const content = await files.bytes(name);
    done += files.table[name][1];
    tell({ kind: "progress", share: done / total });
    return content;
  });
}

/** @param {SiteFiles} files @param {Promise<ArrayBuffer>[]} runtime */
async function bootPyodide(files, runtime) {
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map(async (name) => import(await files.scriptUrl(name)));
  const [[loader, core], [wasm, library, lock]] = await Promise.all([
    Promise.all(modules),
    Promise.all(runtime),
  ]);
  // Pyodide insists on fetching its WebAssembly by name and with the right type.
  const [fetchElse, headers] = [fetch, { "Content-Type": "application/wasm" }];
  self.fetch = async (url, options) =>
    String(url).endsWith(RUNTIME[0]) ? new Response(wasm, { headers }) : fetchElse(url, options);
  // If it cannot use it, as under a strict security policy, it only warns, and then waits for ever.
  await WebAssembly.compile(new Uint8Array(wasm, 0, 8));
  return loader.loadPyodide({
    indexURL: files.folder,
    packageBaseUrl: files.folder,
    stdLibURL: URL.createObjectURL(new Blob([library])),
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule: core.default,
    env: PYTHON_ENVIRONMENT,
  });
}

/** @param {SiteFiles} files @param {string} root @param {boolean} isForPrograms */
async function start(files, root, isForPrograms) {
  const coming = downloads(files, [...RUNTIME, ...FIRST_ARCHIVES]);
  const [pyodide, ...archives] = await Promise.all([
    bootPyodide(files, coming.slice(0, RUNTIME.length)),
    ...coming.slice(RUNTIME.length),
  ]);
  for (const archive of archives) install(pyodide, new Uint8Array(archive));
  running = {
    files,
    pyodide,
    answer: pyodide.pyimport("labeltrace.site.browser.worker").start(root, isForPrograms),
  };
  tell({ kind: "ready" });
}

/** @param {string} request */
async function respond(request) {
  const { files, pyodide, answer } = running;
  let text = answer(request);
  while (text.startsWith('{"needs"')) {
    install(pyodide, new Uint8Array(await files.bytes(JSON.parse(text).needs)));
    text = answer(request);
  }
  tell({ kind: "answer", text });
}

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "start")
      await start(new SiteFiles(data.folder, data.files), data.root, data.isForPrograms);
    else await respond(data.text);
  } catch (error) {
    console.error(error);
    const cause = String(error).trim().split("\n").at(-1) ?? "";
    tell(error instanceof Unreachable ? { kind: "unreachable" } : { kind: "broken", cause });
  }
});
