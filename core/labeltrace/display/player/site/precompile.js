// Run by site/python.py under Node.js, in a folder with Pyodide and sources.zip. It fills bytecode/.

import { PYTHON_ENVIRONMENT, SITE_PACKAGES } from "./pyodide_settings.js";

const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const compiler = await loadPyodide({ env: PYTHON_ENVIRONMENT });
compiler.mountNodeFS("/build", ".");
const sources = compiler.FS.readFile("/build/sources.zip");
compiler.unpackArchive(sources, "zip", { extractDir: SITE_PACKAGES });
try {
  compiler.pyimport("labeltrace.site.browser.precompile").write_bytecode("/build/bytecode");
} catch (error) {
  console.error(String(error)); // last, where the build looks for the cause
  /** @type {any} */ (globalThis).process.exit(1);
}
