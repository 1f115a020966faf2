// Draws a list of parts, and the parts that hold others. A part keeps its element from one view to
// the next, and with it the focus and whatever is being typed.

import { button, html, setAttributes, setText } from "../common/dom.js";
import {
  drawButton,
  drawCode,
  drawGrid,
  drawImage,
  drawNote,
  drawProgress,
  drawProse,
  drawQuotes,
} from "./blocks.js";
import { RefusalLine } from "./field.js";
import {
  drawFiles,
  drawNumber,
  drawPicks,
  drawSelect,
  drawSlider,
  drawText,
  drawToggle,
  drawUpload,
} from "./inputs.js";

/** @import { Control, Drawn, Part, OnChange } from "./part_types.js" */

/** Returns a key that tells a part from its neighbours. @param {Part} part @returns {string} */
function identityOf({ kind, action, item, title, name, parts }) {
  const firstControl = kind === "row" ? parts.find((/** @type {Part} */ each) => each.action) : null;
  return JSON.stringify([kind, action, item, title, name, firstControl && identityOf(firstControl)]);
}

export class PartList {
  element = html("div", { class: "parts" });
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();

  /** @param {OnChange} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Part[]} parts */
  show(parts) {
    const earlier = this.#drawn;
    this.#drawn = new Map();
    for (const part of parts) {
      let key = identityOf(part);
      while (this.#drawn.has(key)) key += "'";
      const drawn = earlier.get(key) ?? DRAWERS[part.kind](part, this.onChange);
      drawn.show(part);
      this.#drawn.set(key, drawn);
    }
    for (const [key, { element }] of earlier) if (!this.#drawn.has(key)) element.remove();
    [...this.#drawn.values()].forEach(({ element }, at) => {
      if (this.element.children[at] !== element)
        this.element.insertBefore(element, this.element.children[at]);
    });
  }

  /** @returns {Record<string, unknown>} */
  values() {
    return Object.assign({}, ...[...this.#drawn.values()].map((drawn) => drawn.values?.()));
  }
}

/** @param {Part} first @param {OnChange} onChange @returns {Drawn} */
function drawRow(first, onChange) {
  const list = new PartList(onChange);
  list.element.classList.add("row", first.wraps ? "wraps" : "tight");
  return { element: list.element, show: ({ parts }) => list.show(parts), values: () => list.values() };
}

/** @param {Part} first @param {OnChange} onChange @returns {Drawn} */
function drawFold(first, onChange) {
  const list = new PartList(onChange);
  return {
    element: html("details", {}, html("summary", {}, first.title), list.element),
    show: ({ parts }) => list.show(parts),
  };
}

/** What was typed into forms that were closed unsent, by action. @type {Map<string, Record<string, unknown>>} */
const formDrafts = new Map();

/** @param {Part[]} parts @param {Record<string, unknown>} draft @returns {Part[]} */
function withDraft(parts, draft) {
  return parts.map((part) => {
    if (part.kind === "row") return { ...part, parts: withDraft(part.parts, draft) };
    return part.kind === "text" ? { ...part, value: draft[part.action] ?? part.value } : part;
  });
}

/** @param {Control} first @param {OnChange} onChange @returns {Drawn} */
function drawForm(first, onChange) {
  const fields = new PartList(() => {});
  const refusal = new RefusalLine();
  const submit = html("button", { class: "primary" }, first.label);
  const element = html("form", { class: "parts" }, fields.element, submit, refusal.element);
  submit.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onChange(first, fields.values(), (refused) => {
      refusal.show(refused);
      if (!refused) formDrafts.delete(first.action);
    });
  });
  element.addEventListener("input", () => formDrafts.set(first.action, fields.values()));
  const draft = formDrafts.get(first.action) ?? {};
  return { element, show: (part) => fields.show(withDraft(part.fields, draft)) };
}

/** @param {Control} first @param {OnChange} onChange @returns {Drawn} */
function drawTabs(first, onChange) {
  const bar = html("div", { role: "tablist", "aria-label": first.label });
  const panel = new PartList(onChange);
  panel.element.role = "tabpanel";
  const tabs = () => [...bar.querySelectorAll("button")];
  bar.addEventListener("keydown", (event) => {
    const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!side) return;
    const from = tabs().findIndex((tab) => tab === event.target);
    const next = tabs().at((from + side) % tabs().length);
    next?.focus();
    next?.click();
  });
  return {
    element: html("div", { class: "tabs" }, bar, panel.element),
    show({ titles, value, parts }) {
      if (bar.textContent !== titles.join(""))
        bar.replaceChildren(
          ...titles.map((/** @type {string} */ title) => button(title, () => onChange(first, title))),
        );
      tabs().forEach((tab, at) => {
        const isOpen = titles[at] === value;
        setText(tab, titles[at]);
        setAttributes(tab, {
          role: "tab",
          title: "",
          "aria-selected": String(isOpen),
          tabindex: isOpen ? 0 : -1,
        });
      });
      panel.show(parts);
    },
  };
}

/** The function that draws each kind of part. @type {Record<string, (first: any, onChange: OnChange) => Drawn>} */
const DRAWERS = {
  button: drawButton,
  select: drawSelect,
  picks: drawPicks,
  text: drawText,
  number: drawNumber,
  slider: drawSlider,
  toggle: drawToggle,
  upload: drawUpload,
  files: drawFiles,
  form: drawForm,
  tabs: drawTabs,
  row: drawRow,
  fold: drawFold,
  note: drawNote,
  prose: drawProse,
  code: drawCode,
  image: drawImage,
  quotes: drawQuotes,
  progress: drawProgress,
  grid: drawGrid,
};
