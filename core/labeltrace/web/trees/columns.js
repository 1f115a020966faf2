// The labels' names, one above each column of the tree that has room for it.

import { html, svg } from "../common/dom.js";

/** @import { Geometry, Scene } from "./types.js" */

const NAME_LETTER_EMS = 0.44;
const NARROWEST_NAME_EMS = 4;
const MOST_STAGGERED_LABELS = 8;
const STAGGERED_COLUMNS = 1.6;

/** @param {Geometry} geometry @param {number} depth */
function columnAt(geometry, depth) {
  return geometry.x({ depth, row: 0, flowRow: 0 });
}

/** @param {Scene} scene @param {Geometry} geometry @param {number} em */
export function columnNames({ labels, shortLabels, tags }, geometry, em) {
  const widthOf = (/** @type {string} */ name) => (NAME_LETTER_EMS * name.length + 0.35) * em;
  const names = labels.some((label) => widthOf(label) > geometry.dx) ? shortLabels : labels;
  const longest = Math.max(geometry.dx, NARROWEST_NAME_EMS * em);
  const folds = geometry.folds.map(([first, end]) => ({
    text: `${end - first} folded`,
    title: `Nothing is decided from ${labels[first]} to ${labels[end - 1]}: every fork there is at least 9 to 1.`,
    x: (columnAt(geometry, first) + columnAt(geometry, end)) / 2,
    isFold: true,
    isTag: false,
  }));
  const columns = names.flatMap((text, at) =>
    geometry.folds.some(([first, end]) => first <= at && at < end)
      ? []
      : { text, title: labels[at], x: columnAt(geometry, at + 1), isFold: false, isTag: tags.includes(at) },
  );
  const isTight = names.some(
    (name, at) => at && widthOf(name) + widthOf(names[at - 1]) > 2 * geometry.dx + 1,
  );
  /** What is taken on each line. A short chain may use two in turn. @type {[number, number][][]} */
  const lines = isTight && labels.length <= MOST_STAGGERED_LABELS ? [[], []] : [[]];
  const inTurn = [...folds, ...columns];
  if (lines.length === 1) inTurn.sort((a, b) => Number(b.isTag) - Number(a.isTag));
  const shown = inTurn.flatMap(({ text, title, x, isFold }, at) => {
    const staggered = Math.min(STAGGERED_COLUMNS * geometry.dx, 2 * (geometry.worldWidth - x));
    const room = Math.max(longest, lines.length > 1 ? staggered : 0);
    const width = isFold ? widthOf(text) : Math.min(widthOf(text), room);
    const left = Math.max(Math.min(x - width / 2, geometry.worldWidth - width), 0);
    const line = lines[at % lines.length];
    if (line.some(([from, to]) => left < to - 0.5 && left + width > from + 0.5)) return [];
    line.push([left, left + width]);
    const isClipped = width < widthOf(text);
    const name = html("span", { title, class: isFold ? "folded" : isClipped ? "clipped" : "" }, text);
    name.classList.toggle("lower", line !== lines[0]);
    name.style.cssText = `left: ${left}px; width: ${width}px`;
    return [{ name, x }];
  });
  return shown.sort((a, b) => a.x - b.x).map(({ name }) => name);
}

/** Returns a shaded strip for each folded stretch. @param {Geometry} geometry */
export function foldStrips(geometry) {
  return geometry.folds.map(([first, end]) => {
    const x = columnAt(geometry, first);
    return svg("rect", {
      class: "fold-strip",
      x,
      width: columnAt(geometry, end) - x,
      height: geometry.height,
    });
  });
}
