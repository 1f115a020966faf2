// A classroom's page: the shell in our own frame, with none of Streamlit's code.

import { Frame } from "../shell/frame.js";
import { startShell } from "./server.js";

/** @type {Record<string, string>} */
const pages = JSON.parse(document.getElementById("pages")?.textContent ?? "");
const shell = await startShell(Object.keys(pages), () => frame.mark());
const frame = new Frame("labeltrace", pages, shell, () => shell.followAddress());
shell.followAddress();
