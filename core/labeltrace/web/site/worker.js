// Runs Python under Pyodide, off the page's thread. It uses no network: python.js, the other end,
// sends it every file.

import { gunzip } from "./gunzip.js";
import { install, PYTHON_ENVIRONMENT } from "./python_set_up.js";

/** @import { FromWorker, ToWorker } from "./site_types.js" */

const FIRST_ARCHIVES = ["packages", "library", "course"];
/** Pyodide needs an absolute address for its files. Nothing is ever requested from it. */
const PYODIDE_FOLDER = "https://pyodide.invalid/";

class DownloadError extends Error {}

/** The callbacks that await a file, by its name. @type {Map<string, (content: ArrayBuffer | null) => void>} */
const awaitedFiles = new Map();
/** @type {{ pyodide: any, answer: (request: string) => string }} */
let running;

/** @param {FromWorker} message */
function send(message) {
  postMessage(message);
}

/** Asks the page for a file, and returns its content. @param {string} name */
async function loadFile(name) {
  send({ kind: "needs", name });
  const content = await new Promise((resolve) => awaitedFiles.set(name, resolve));
  if (!content) throw new DownloadError(name);
  return gunzip(content);
}

/** @param {string} name */
async function loadModule(name) {
  // In a sandbox, WebKit imports no blob: URL. The last line keeps this long URL out of stack traces.
  const source = `${new TextDecoder().decode(await loadFile(name))}\n//# sourceURL=${name}`;
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

async function startPyodide() {
  const [loader, core, wasm, stdlib, lock] = await Promise.all([
    loadModule("pyodide.mjs"),
    loadModule("pyodide.asm.mjs"),
    loadFile("pyodide.asm.wasm"),
    loadFile("python_stdlib.zip"),
    loadFile("pyodide-lock.json"),
  ]);
  // Where a security policy forbids WebAssembly, Pyodide would only warn and then wait for ever.
  await WebAssembly.compile(new Uint8Array(wasm, 0, 8));
  // Pyodide has no option to be handed these two files. It always fetches them.
  const realFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) =>
    String(url).endsWith(".wasm") ? new Response(wasm, { headers }) : new Response(stdlib);
  const pyodide = await loader.loadPyodide({
    indexURL: PYODIDE_FOLDER,
    packageBaseUrl: PYODIDE_FOLDER,
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule: core.default,
    env: PYTHON_ENVIRONMENT,
  });
  self.fetch = realFetch;
  return pyodide;
}

/** @param {string} root @param {boolean} isForPrograms */
async function start(root, isForPrograms) {
  const [pyodide, ...archives] = await Promise.all([startPyodide(), ...FIRST_ARCHIVES.map(loadFile)]);
  for (const archive of archives) install(pyodide, new Uint8Array(archive));
  /** @param {string} text @param {boolean} isFirst */
  const onPrint = (text, isFirst) => send({ kind: "printed", text, isFirst });
  const answer = pyodide.pyimport("labeltrace.site.browser.worker").start(root, isForPrograms, onPrint);
  running = { pyodide, answer };
  send({ kind: "ready" });
}

/** @param {string} request */
async function respond(request) {
  const { pyodide, answer } = running;
  let text = answer(request);
  while (text.startsWith('{"needs"')) {
    install(pyodide, new Uint8Array(await loadFile(JSON.parse(text).needs)));
    text = answer(request);
  }
  send({ kind: "reply", text });
}

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "file") awaitedFiles.get(data.name)?.(data.content);
    else if (data.kind === "start") await start(data.root, data.isForPrograms);
    else await respond(data.text);
  } catch (error) {
    console.error(error);
    const cause = String(error).trim().split("\n").at(-1) ?? "";
    send(error instanceof DownloadError ? { kind: "download failed" } : { kind: "crashed", cause });
  }
});
