// Makes a text area into an editor for Python: line numbers, and keys that indent.

import { html, setText } from "../common/dom.js";

const INDENT = "    ";

/** Replaces the selection in a way that Ctrl+Z can undo, unlike setting the value. @param {string} text */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Returns where the line that holds a position starts. @param {string} text @param {number} position */
function lineStart(text, position) {
  return text.slice(0, position).lastIndexOf("\n") + 1;
}

/** Rewrites each line that the selection touches. @param {HTMLTextAreaElement} area @param {(line: string) => string} change */
function changeLines(area, change) {
  const { value, selectionStart, selectionEnd } = area;
  const isCaret = selectionStart === selectionEnd;
  const start = lineStart(value, selectionStart);
  // A selection that ends just after a line break does not take in the next line.
  const end = `${value}\n`.indexOf("\n", isCaret ? selectionEnd : selectionEnd - 1);
  const before = value.slice(start, end);
  const after = before.split("\n").map(change).join("\n");
  if (after === before) return;
  area.setSelectionRange(start, end);
  type(after);
  const caret = Math.max(start, selectionStart + after.length - before.length);
  if (isCaret) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + after.length);
}

/** Does what a key does in an editor. Returns false for any other key. @param {HTMLTextAreaElement} area @param {KeyboardEvent} event */
function handleKey(area, { key, shiftKey }) {
  const { value, selectionStart, selectionEnd } = area;
  const isCaret = selectionStart === selectionEnd;
  const typed = value.slice(lineStart(value, selectionStart), selectionStart);
  const indent = typed.slice(0, typed.length - typed.trimStart().length);
  if (key === "Tab" && shiftKey) changeLines(area, (line) => line.replace(/^( {1,4}|\t)/, ""));
  else if (key === "Tab" && !isCaret) changeLines(area, (line) => line && INDENT + line);
  else if (key === "Tab") type(INDENT);
  else if (key === "Enter") type(`\n${indent}${typed.trimEnd().endsWith(":") ? INDENT : ""}`);
  else if (key === "Backspace" && isCaret && /^( {4})+$/.test(typed)) {
    area.selectionStart -= INDENT.length;
    type("");
  } else return false;
  return true;
}

/**
 * @param {HTMLTextAreaElement} area It must have a parent.
 * @returns {() => void} Numbers the lines again. Call it after setting the value.
 */
export function makeCodeEditor(area) {
  const numbers = html("div", { "aria-hidden": "true", "data-testid": "line-numbers" });
  const editor = html("div", { class: "code-editor" }, numbers);
  area.replaceWith(editor);
  editor.append(area);
  Object.assign(area, { spellcheck: false, autocapitalize: "off", wrap: "off" });
  area.setAttribute("autocorrect", "off");

  const followScroll = () => (numbers.scrollTop = area.scrollTop);
  const numberLines = () => {
    const lines = area.value.split("\n");
    // The blank lines let the numbers scroll as far as text with a scroll bar under it.
    setText(numbers, `${lines.map((_, at) => at + 1).join("\n")}\n\n\n`);
    followScroll();
  };
  area.addEventListener("input", numberLines);
  area.addEventListener("scroll", followScroll);

  let mayLeave = false;
  area.addEventListener("keydown", (event) => {
    if (event.key === "Shift" || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const leaves = mayLeave && event.key === "Tab";
    mayLeave = event.key === "Escape";
    if (!leaves && handleKey(area, event)) event.preventDefault();
  });
  return numberLines;
}
