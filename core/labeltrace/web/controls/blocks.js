// Buttons, and the parts that are only read.

import { button, html, setAttributes, setText } from "../common/dom.js";

/** @import { Button, Drawn, Part, OnChange } from "./part_types.js" */

const COPIED_MS = 1500;

/** @param {Button} first @param {OnChange} onChange @returns {Drawn} */
export function drawButton(first, onChange) {
  let part = first;
  const element = button("", (isRepeat) => {
    if (!isRepeat || part.repeats) onChange(part, part.value);
  });
  return {
    element,
    show(/** @type {Button} */ next) {
      part = next;
      setText(element, part.face || part.label);
      setAttributes(element, {
        "aria-label": part.label,
        title: part.help || (part.face && part.label),
        class: part.look,
      });
      if (part.name) element.dataset.testid = part.name;
      if (!part.enabled && element.matches(":focus")) focusNeighbourOf(element);
      element.disabled = !part.enabled;
    },
  };
}

/** Moves the focus off a button that is being disabled, and would swallow the keys. @param {HTMLElement} element */
function focusNeighbourOf(element) {
  const others = [...(element.closest(".toolbar, .parts:not(.toolbar *)")?.querySelectorAll("button") ?? [])];
  setTimeout(() => others.find((other) => !other.disabled)?.focus({ preventScroll: true }));
}

/** Returns a drawer that makes its part anew whenever it changes. @param {(part: Part) => HTMLElement} make */
function redrawn(make) {
  return /** @returns {Drawn} */ () => {
    const element = html("div", { class: "block" });
    let drawn = "";
    return {
      element,
      show(part) {
        const description = JSON.stringify(part);
        if (description !== drawn) element.replaceChildren(make(part));
        drawn = description;
      },
    };
  };
}

export const drawNote = redrawn(({ text, look, name }) => {
  const note = html(look === "heading" ? "h3" : "p", { class: look === "alert" ? "notice" : look }, text);
  if (look === "alert") note.role = "alert";
  if (name) note.dataset.testid = name;
  return note;
});

export const drawProse = redrawn(({ text }) => {
  const pieces = String(text).split(/(\*\*.+?\*\*|`.+?`)/);
  const marked = (/** @type {string} */ piece) =>
    piece.startsWith("`") ? html("code", {}, piece.slice(1, -1)) : html("b", {}, piece.slice(2, -2));
  return html("p", {}, ...pieces.map((piece, at) => (at % 2 ? marked(piece) : piece)));
});

export const drawCode = redrawn(({ text, name, wraps }) => {
  const code = html("pre", { "data-testid": name, class: wraps ? "wraps" : "", tabindex: 0 }, text);
  const copy = button(
    `Copy the ${name}`,
    async () => {
      getSelection()?.selectAllChildren(code);
      // A classroom's address is not a secure one, and has no `navigator.clipboard`.
      const isCopied = await (navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ) ?? document.execCommand("copy"));
      setText(copy, isCopied ? "Copied" : "Press Ctrl+C");
      setTimeout(() => setText(copy, "Copy"), COPIED_MS);
    },
    "Copy",
  );
  return html("div", { class: "code" }, code, copy);
});

export const drawImage = redrawn(({ svg, description, name }) =>
  html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: description,
    "data-testid": name,
  }),
);

export const drawQuotes = redrawn(({ title, sentence, texts, name }) => {
  const figures = Object.entries(texts).map(([caption, text]) =>
    html("figure", {}, html("figcaption", {}, caption), html("pre", { tabindex: 0 }, text)),
  );
  const top = html("p", {}, html("b", {}, `${title}. `), sentence);
  return html("div", { class: "quotes", "data-testid": name }, top, ...figures);
});

export const drawProgress = redrawn(({ share, text }) =>
  html("label", { class: "progress" }, text, html("progress", { value: share })),
);

export const drawGrid = redrawn(({ header, rows, note, asides, name }) => {
  /** @param {string[]} cells @param {"th" | "td"} tag */
  const row = (cells, tag) =>
    html(
      "tr",
      {},
      ...cells.map((cell, at) => html(tag, asides.includes(at) ? { class: "aside" } : {}, cell)),
    );
  const body = html("tbody", {}, ...rows.map((/** @type {string[]} */ cells) => row(cells, "td")));
  const table = html("table", {}, html("thead", {}, row(header, "th")), body);
  const attributes = { class: "plain-table", "data-testid": name, tabindex: 0 };
  return html("div", attributes, table, note ? html("p", { class: "table-note" }, note) : "");
});
