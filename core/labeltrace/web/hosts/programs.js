// Runs a student's program in the app: in a site's sandbox, with files from server/sandbox_files.py.

import { SiteFiles } from "../site/files.js";
import { ProgramRunner } from "../site/program_runner.js";
import { API } from "./routes.js";

/** @import { Shell } from "../shell/shell.js" */

const FOLDER = new URL("python/", API).href;

/** @type {ProgramRunner | null} */
let runner = null;

async function loadSandbox() {
  const response = await fetch(`${FOLDER}settings.json`);
  if (response.status === 409) throw new Error(await response.text());
  if (!response.ok) throw new Error(`The server answered ${response.status}. Try again.`);
  const { sandbox, worker, files } = await response.json();
  return { sandbox, worker, files: new SiteFiles(FOLDER, files, () => {}, false) };
}

/** @param {string} job @param {Shell} shell */
export function runProgram(job, shell) {
  runner ??= new ProgramRunner(loadSandbox, (trial) => shell.report(trial));
  shell.layout.messages.append(runner.element);
  return runner.run(job);
}
