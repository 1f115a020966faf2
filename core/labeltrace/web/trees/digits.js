// A handwritten digit, and the seven segments that a search lights for it.

import { svg } from "../common/dom.js";

/** @import { Handwriting } from "./types.js" */

// Clockwise from the top, then the middle, as in data/digits.py.
const SEGMENT_STROKES = ["M5 2h10", "M18 5v10", "M18 21v10", "M5 34h10", "M2 21v10", "M2 5v10", "M5 18h10"];

/** @param {Handwriting} handwriting */
export function handwritingImage({ pixels, rowsSeen }) {
  const side = pixels.length;
  const cells = pixels.flatMap((row, y) =>
    row.map((ink, x) => svg("rect", { x, y, width: 1, height: 1, opacity: ink })),
  );
  const veil = svg("rect", { class: "veil", x: 0, y: rowsSeen, width: side, height: side - rowsSeen });
  const name =
    rowsSeen < side ? "The handwriting; the model does not see the shaded half" : "The handwriting";
  return svg(
    "svg",
    { class: "handwriting", viewBox: `0 0 ${side} ${side}`, role: "img" },
    svg("title", {}, name),
    ...cells,
    veil,
  );
}

export class SegmentDisplay {
  /** @param {Handwriting} handwriting @param {string} name */
  constructor({ segments }, name) {
    this.strokes = segments.map((segment) => svg("path", { d: SEGMENT_STROKES[segment] }));
    this.element = svg(
      "svg",
      { class: "segments", viewBox: "-1 -1 22 38", role: "img" },
      svg("title", {}, name),
      ...this.strokes,
    );
  }

  /** @param {string} code The values decided so far, in chain order. */
  show(code) {
    this.strokes.forEach((stroke, at) => (stroke.dataset.lit = code[at] ?? "undecided"));
    return this;
  }
}
