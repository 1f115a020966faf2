// The controls that hold a value.

import { clamp, html, onceButton, setAttributes, setText } from "../common/dom.js";
import { makeCodeEditor } from "./code_editor.js";
import { Field } from "./field.js";

/** @import { OnReply } from "../common/player_types.js" */
/** @import { Control, Drawn, Picks, Ranged, Select, TextPart, OnChange } from "./part_types.js" */
/** @typedef {Control & { limit_mb: number, several?: boolean }} FilePart */

const TYPING_PAUSE_MS = 300;
const MOST_LISTED = 7;

/** Sends what is being typed into a text area. The outbox then keeps it through a reload. @type {(() => void) | null} */
let sendTyping = null;
addEventListener("pagehide", () => sendTyping?.());

/** The fields whose last text was refused. @type {Map<HTMLInputElement | HTMLTextAreaElement, { text: string, report: string }>} */
const refused = new Map();

/** Returns a report of each refused text that has left the page, once, so that it can be copied. */
export function takeLostTexts() {
  const lost = [...refused].filter(
    ([input, { text }]) => !input.isConnected || (input.matches("[data-sent]") && input.value !== text),
  );
  for (const [input] of lost) refused.delete(input);
  return lost.map(([, { report }]) => report);
}

/** Replaces the options only if they differ, since that closes an open list. @param {HTMLSelectElement} select @param {[string, string][]} options */
function setOptions(select, options) {
  const present = [...select.options].map(({ value, label }) => [value, label]);
  if (JSON.stringify(present) !== JSON.stringify(options))
    select.replaceChildren(
      ...options.map(([value, title]) => html("option", { value, label: title }, title)),
    );
}

/**
 * Sends each change of a list or a checkbox.
 * @param {Field} field @param {HTMLElement} input @param {OnChange} onChange @param {() => unknown} chosen
 * @returns {() => boolean} Whether a choice has yet to reach Python. In a form, that lasts until it is sent.
 */
function sendChoices(field, input, onChange, chosen) {
  let isChosenHere = false;
  input.addEventListener("change", () => {
    isChosenHere = true;
    onChange(field.part, chosen(), (refusal) => {
      isChosenHere = false;
      field.refusal.show(refusal);
    });
  });
  return () => isChosenHere;
}

/** @param {Select} first @param {OnChange} onChange @returns {Drawn} */
export function drawSelect(first, onChange) {
  const select = html("select");
  const field = new Field(first, select);
  const isChosenHere = sendChoices(field, select, onChange, () => select.value);
  return {
    element: field.element,
    values: () => ({ [first.action]: select.value }),
    show(/** @type {Select} */ part) {
      field.show(part);
      setOptions(select, part.options);
      if (part.look === "list") select.size = clamp(part.options.length, 2, MOST_LISTED);
      else select.removeAttribute("size");
      if (!isChosenHere() && select.value !== part.value) select.value = part.value;
    },
  };
}

/** @param {Picks} first @param {OnChange} onChange @returns {Drawn} */
export function drawPicks(first, onChange) {
  const select = html("select");
  const chips = html("div", { class: "chips" });
  const field = new Field(first, select);
  let picked = first.value;
  /** @param {string[]} values */
  const pick = (values) => {
    picked = values;
    onChange(field.part, values, field.refusal.show);
  };
  select.before(chips);
  select.addEventListener("change", () => select.value && pick([...picked, select.value]));
  return {
    element: field.element,
    show(/** @type {Picks} */ part) {
      field.show(part);
      picked = part.value;
      const titles = new Map(part.options);
      const rest = part.options.filter(([value]) => !picked.includes(value));
      setOptions(select, [["", picked.length ? "Add…" : part.placeholder], ...rest]);
      select.value = "";
      select.disabled = !rest.length || picked.length >= part.most;
      if (chips.dataset.picked === JSON.stringify(picked)) return;
      chips.dataset.picked = JSON.stringify(picked);
      if (chips.matches(":focus-within")) select.focus();
      chips.replaceChildren(
        ...picked.map((value) => {
          const remove = () => pick(picked.filter((other) => other !== value));
          const title = titles.get(value) ?? value;
          return onceButton(`Remove ${title}`, remove, html("span", {}, title), "✕");
        }),
      );
    },
  };
}

/**
 * Draws a text or number field. What was typed stays until Python accepts it, even after a refusal.
 * @param {Control} first @param {HTMLInputElement | HTMLTextAreaElement} input @param {OnChange} onChange @param {boolean} isLive
 * @returns {Drawn}
 */
function drawTyped(first, input, onChange, isLive) {
  const field = new Field(first, input);
  let shown = /** @type {string | null} */ (null);
  let timer = 0;
  const send = () => {
    clearTimeout(timer);
    sendTyping = null;
    const text = input.value;
    onChange(field.part, text, (refusal) => {
      field.refusal.show(refusal);
      input.toggleAttribute("data-sent", !refusal && input.value === text);
      refused.delete(input);
      if (!refusal) return;
      input.removeAttribute("data-entered");
      const typed = input.type === "password" ? "" : ` You typed:\n${text}`;
      refused.set(input, {
        text,
        report: `“${field.part.label}” was not changed. ${refusal.message}${typed}`,
      });
    });
  };
  input.addEventListener("change", send);
  input.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || input.form || input instanceof HTMLTextAreaElement) return;
    // After Enter, the arrows step the player.
    input.toggleAttribute("data-entered", event.key === "Enter");
    if (event.key !== "Escape") return;
    refused.delete(input);
    input.value = shown ?? "";
    input.toggleAttribute("data-sent", true);
    field.refusal.show(null);
  });
  for (const type of ["pointerdown", "blur"])
    input.addEventListener(type, () => input.removeAttribute("data-entered"));
  input.addEventListener("input", () => {
    input.toggleAttribute("data-sent", false);
    clearTimeout(timer);
    if (input instanceof HTMLTextAreaElement) sendTyping = () => input.isConnected && send();
    if (isLive) timer = setTimeout(send, TYPING_PAUSE_MS);
  });
  return {
    element: field.element,
    values: () => ({ [first.action]: input.value }),
    show(/** @type {Control & { value: string | number }} */ part) {
      field.show(part);
      const text = String(part.value);
      const isBeingTyped = input.matches(":focus") && field.refusal.element.hidden;
      if (input.matches("[data-sent]") || (text !== shown && !isBeingTyped)) {
        if (input.value !== text) input.value = text;
        input.toggleAttribute("data-sent", true);
        field.refusal.show(null);
      }
      shown = text;
    },
  };
}

/** @param {TextPart} first @param {OnChange} onChange @returns {Drawn} */
export function drawText(first, onChange) {
  const { lines, most, placeholder, secret, live } = first;
  const input =
    lines > 1 ? html("textarea", { rows: lines }) : html("input", { type: secret ? "password" : "text" });
  setAttributes(input, { maxlength: most, placeholder, autocomplete: "off" });
  const typed = drawTyped(first, input, onChange, live);
  if (first.look !== "program" || !(input instanceof HTMLTextAreaElement)) return typed;
  const numberLines = makeCodeEditor(input);
  return {
    element: typed.element,
    show(part) {
      typed.show(part);
      numberLines();
    },
  };
}

/** @param {Ranged} first @param {OnChange} onChange @returns {Drawn} */
export function drawNumber(first, onChange) {
  const input = html("input", { type: "number" });
  const typed = drawTyped(first, input, onChange, false);
  return {
    element: typed.element,
    show(/** @type {Ranged} */ part) {
      setAttributes(input, { min: part.low, max: part.high, "aria-label": part.label });
      typed.show(part);
    },
  };
}

/** @param {Ranged} first @param {OnChange} onChange @returns {Drawn} */
export function drawSlider(first, onChange) {
  const input = html("input", { type: "range" });
  const readout = html("b", { "aria-hidden": "true" });
  const field = new Field(first, input, readout);
  let gesture = "";
  let isDragged = false;
  input.addEventListener("keydown", () => (gesture ||= `${Date.now()} ${Math.random()}`));
  const endGesture = () => {
    gesture = "";
    isDragged = false;
  };
  for (const end of ["pointerdown", "blur"]) input.addEventListener(end, endGesture);
  input.addEventListener("input", () => {
    isDragged = true;
    setText(readout, input.value + first.unit);
  });
  input.addEventListener("change", () => {
    isDragged = false;
    onChange(field.part, input.valueAsNumber, field.refusal.show, gesture);
  });
  return {
    element: field.element,
    show(/** @type {Ranged} */ part) {
      field.show(part);
      if (isDragged) return;
      setAttributes(input, { min: part.low, max: part.high, step: part.step ?? 1 });
      input.value = String(part.value);
      setText(readout, `${part.value}${part.unit}`);
    },
  };
}

/** @param {Control} first @param {OnChange} onChange @returns {Drawn} */
export function drawToggle(first, onChange) {
  const input = html("input", { type: "checkbox" });
  const field = new Field(first, input);
  field.label.before(input);
  const isChosenHere = sendChoices(field, input, onChange, () => input.checked);
  return {
    element: field.element,
    values: () => ({ [first.action]: input.checked }),
    show(/** @type {Control & { value: boolean }} */ part) {
      field.show(part);
      if (!isChosenHere()) input.checked = part.value;
    },
  };
}

/**
 * Draws a file picker that refuses a file over the limit.
 * @param {FilePart} first @param {(part: Control, files: File[], onReply: OnReply) => void} send @returns {Drawn}
 */
export function drawFiles(first, send) {
  const input = html("input", { type: "file" });
  input.multiple = Boolean(first.several);
  const status = html("span", { role: "status" });
  const field = new Field(first, input, status);
  /** @type {OnReply} */
  const finish = (refusal) => {
    setText(status, "");
    field.refusal.show(refusal);
  };
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file, once mended, can be chosen again
    const tooLarge = files.find(({ size }) => size > first.limit_mb * 1e6);
    if (tooLarge) {
      const message = `${tooLarge.name} is larger than the limit of ${first.limit_mb} MB.`;
      finish({ message, rescalable: false });
    } else if (files.length) {
      setText(status, "Reading…");
      send(field.part, files, finish);
    }
  });
  return { element: field.element, show: (part) => field.show(part) };
}

/** Draws a file picker whose file travels in the action, since a site has no server. @param {FilePart} first @param {OnChange} onChange */
export function drawUpload(first, onChange) {
  return drawFiles(first, (part, [file], onReply) => {
    const reader = new FileReader();
    reader.onerror = () => onReply({ message: `${file.name} cannot be read.`, rescalable: false });
    reader.onload = () =>
      onChange(part, String(reader.result).split(",")[1] ?? "", (refusal) =>
        onReply(refusal && { ...refusal, message: `${file.name}: ${refusal.message}` }),
      );
    reader.readAsDataURL(file);
  });
}
