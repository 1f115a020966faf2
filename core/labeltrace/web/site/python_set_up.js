// How Python is set up, both in a site and in the build that compiles its bytecode.

const SITE_PACKAGES = "/lib/python3.14/site-packages";

export const PYTHON_ENVIRONMENT = {
  PYTHONOPTIMIZE: "2", // bytecode without docstrings
  PYDANTIC_DISABLE_PLUGINS: "__all__", // looking for them is slow
};

/** Unpacks what `bundled` in site/archives.py wrote. @param {any} pyodide @param {Uint8Array} bundle */
export function install({ FS }, bundle) {
  let start = bundle.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${SITE_PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
