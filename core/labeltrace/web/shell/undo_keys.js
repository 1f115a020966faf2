// Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y. Text that has not been sent yet keeps the browser's own undo.

/** @param {KeyboardEvent} event */
function isAboutText(event) {
  const target = event.composedPath()[0];
  if (!(target instanceof Element)) return false;
  const isField = target.matches("textarea, input:is([type=text], [type=number], [type=password])");
  return (
    Boolean(target.closest("dialog[open]")) ||
    (isField && target.checkVisibility() && !target.matches("[data-sent]"))
  );
}

/** @param {(name: "undo" | "redo") => void} run */
export function listenToUndoKeys(run) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isAboutText(event)) return;
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    run(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  document.addEventListener("keydown", onKey, { capture: true });
}
