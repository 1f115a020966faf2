// Runs in the sandboxed frame of workers.js. It starts the worker, and relays its messages.

addEventListener("message", ({ source, data: workerSource, ports: [port] }) => {
  if (source !== parent) return;
  // In an opaque origin, Chromium starts no module worker from a blob: URL.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(workerSource)}`, { type: "module" });
  port.onmessage = ({ data }) => worker.postMessage(data);
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage({ kind: "crashed", cause: event.message || "this page may not start a worker" });
  };
});
