// What makes a text area fit for Python.

const INDENT = "    ";

/** @param {HTMLTextAreaElement} area */
export function typeAsCode(area) {
  let mayLeave = false;
  Object.assign(area, { spellcheck: false, autocapitalize: "off", wrap: "off" });
  area.addEventListener("keydown", (event) => {
    const indents = event.key === "Tab" && !event.shiftKey && !mayLeave;
    mayLeave = event.key === "Escape";
    if (!indents && event.key !== "Enter") return;
    event.preventDefault();
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    const indent = line.slice(0, line.length - line.trimStart().length) + (line.endsWith(":") ? INDENT : "");
    if (indents) area.selectionEnd = area.selectionStart; // or the selected lines would go
    document.execCommand("insertText", false, indents ? INDENT : `\n${indent}`); // which Ctrl+Z can undo
  });
}
