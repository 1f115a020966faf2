// Above a tree of words: the prompt, and the sentence that a search has written so far.

import { html } from "../common/dom.js";

/** @import { Scene } from "./types.js" */

/** @param {Scene} scene @param {string} text */
export function sentenceLine({ prompt = "", separator = "" }, text) {
  return html(
    "p",
    { class: "sentence", dir: "auto", "data-testid": "sentence", title: `${prompt}${separator}${text}` },
    html("span", {}, prompt),
    html("b", {}, text && `${prompt ? separator : ""}${text}`),
  );
}
