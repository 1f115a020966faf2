// Run by site/python.py under Node.js, in a folder with Pyodide and sources.bin. It fills bytecode/.

import { install, PYTHON_ENVIRONMENT } from "./python_set_up.js";

const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const compiler = await loadPyodide({ env: PYTHON_ENVIRONMENT });
compiler.mountNodeFS("/build", ".");
install(compiler, compiler.FS.readFile("/build/sources.bin"));
try {
  compiler.pyimport("labeltrace.site.browser.precompile").write_bytecode("/build/bytecode");
} catch (error) {
  console.error(String(error)); // last, where the build looks for the cause
  /** @type {any} */ (globalThis).process.exit(1);
}
