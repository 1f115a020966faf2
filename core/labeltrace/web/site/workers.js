// The two ways to start worker.js: as it is, for the screens, and in a sandbox, for a student's program.

import { html } from "../common/dom.js";

/** @import { FromWorker, WorkerHandle } from "./site_types.js" */

/** @param {string} source @param {(message: FromWorker) => void} onMessage @returns {WorkerHandle} */
export function startWorker(source, onMessage) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onMessage({ kind: "crashed", cause: event.message || "this page may not start a worker" });
  };
  return worker;
}

/**
 * Starts the worker inside a sandboxed frame. The frame has an opaque origin, so it has none of the
 * host's cookies, storage or service worker, and its page's security policy allows no network. The
 * worker inherits both limits, and unlike a frame it cannot navigate or block the page.
 * @param {string} page The frame's HTML, which runs sandbox_frame.js.
 * @param {string} source @param {(message: FromWorker) => void} onMessage @returns {WorkerHandle}
 */
export function startSandboxedWorker(page, source, onMessage) {
  const frame = html("iframe", { sandbox: "allow-scripts", srcdoc: page, hidden: "" });
  const { port1: ours, port2: theirs } = new MessageChannel();
  ours.onmessage = ({ data }) => onMessage(data);
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(source, "*", [theirs]), {
    once: true,
  });
  document.body.append(frame);
  return {
    postMessage: (message) => ours.postMessage(message),
    terminate() {
      ours.close();
      frame.remove();
    },
  };
}
