// A classroom's page: the shell in our own frame, with none of Streamlit's code.

import { html } from "../common/dom.js";
import { Frame } from "../shell/frame.js";
import { startShell } from "./server.js";

/** @type {Record<string, string>} */
const pages = JSON.parse(document.getElementById("pages")?.textContent ?? "");
const shell = await startShell(Object.keys(pages), () => frame.mark());
const frame = new Frame("labeltrace", pages, shell, () => shell.followAddress());

// A student who has come from a live class brings its code after the #.
const code = /^#\w{6}$/.test(location.hash) ? location.hash.slice(1) : "";
const toClass = html("a", { href: code || "class" }, code ? "Back to the class" : "Join a class");
frame.links.at(-1)?.after(toClass);
shell.followAddress();
