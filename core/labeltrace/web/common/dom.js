// Elements are built from nodes and strings, never from markup, so users' text stays text.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  const only = element.firstChild;
  // Changing a text node in place spares the browser from rebuilding its boxes.
  if (!(only instanceof Text) || only.nextSibling) element.textContent = text;
  else if (only.data !== text) only.data = text;
}

/** @param {string} path An outline on a 16 × 16 grid. */
export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: path }));
}

/**
 * @param {string} name What it does, for tooltips and screen readers.
 * @param {(isRepeat: boolean) => void} action It is told whether this is the second half of a double click.
 * @param {(Node | string)[]} face
 */
export function button(name, action, ...face) {
  const element = html("button", { type: "button", title: name, "aria-label": name }, ...face);
  element.addEventListener("click", (event) => {
    // After a mouse click the space bar should play, not press this button again.
    if (event.detail > 0) element.blur();
    action(event.detail > 1);
  });
  return element;
}

/** Returns a button on which a double click counts once. @param {string} name @param {() => void} action @param {(Node | string)[]} face */
export function onceButton(name, action, ...face) {
  return button(name, (isRepeat) => isRepeat || action(), ...face);
}

/** Attaches a shadow root, whose styles stay apart from the page's. @param {HTMLElement} host @param {string} styles */
export function shadowWith(host, styles) {
  const root = host.attachShadow({ mode: "open" });
  root.append(html("style", {}, styles));
  return root;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Puts a floating box under a rectangle on the screen, or over it where there is no room.
 * @param {HTMLElement} box Positioned absolutely within `frame`.
 * @param {HTMLElement} frame
 * @param {{ x: number, top: number, bottom: number }} anchor
 */
export function placeBeside(box, frame, anchor) {
  const outer = frame.getBoundingClientRect();
  const fitsBelow = anchor.bottom + box.offsetHeight <= Math.min(outer.bottom, window.innerHeight);
  const top = fitsBelow ? anchor.bottom : anchor.top - box.offsetHeight;
  box.style.top = `${Math.max(top - outer.top, 0)}px`;
  box.style.left = `${clamp(anchor.x - outer.left - box.offsetWidth / 2, 0, outer.width - box.offsetWidth)}px`;
}
