// The player as it looks now, as a plain SVG: boxes, text and paths, which any program can draw.

import { setAttributes, svg } from "../common/dom.js";

const LEFT_OUT =
  ".class-bar, .spoken, .transport, .tools, .popup, .hint, .choices, button:not(.scoreboard *), title";
const SNAPSHOT_FONT = "'Source Sans 3', 'Source Sans Pro', Calibri, Carlito, Arial, sans-serif";
const COPIED_GEOMETRY = ["d", "x", "y", "width", "height", "rx", "points", "x1", "x2", "y1", "y2"];
const BOX_SIDES = /** @type {const} */ (["Top", "Right", "Bottom", "Left"]);

const colourProbe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Returns a colour as RGB attributes: CSS has colour spaces that SVG readers lack. @param {"fill" | "stroke"} property @param {string} colour */
function paint(property, colour) {
  if (colour === "none" || !colourProbe) return { [property]: colour };
  colourProbe.clearRect(0, 0, 1, 1);
  colourProbe.fillStyle = colour;
  colourProbe.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = colourProbe.getImageData(0, 0, 1, 1).data;
  const opacity = alpha < 255 ? { [`${property}-opacity`]: (alpha / 255).toFixed(2) } : {};
  return alpha ? { [property]: `rgb(${red},${green},${blue})`, ...opacity } : { [property]: "none" };
}

/** @param {DOMRect} box */
function placeOf({ x, y, width, height }) {
  return { x: x.toFixed(1), y: y.toFixed(1), width: width.toFixed(1), height: height.toFixed(1) };
}

/** Returns a text's attributes. Its length keeps it in place under any font. @param {CSSStyleDeclaration} style @param {number} length */
function textAttributes(style, length) {
  const fitted = { textLength: length.toFixed(1), lengthAdjust: "spacingAndGlyphs" };
  return {
    "font-size": style.fontSize,
    "font-weight": Number(style.fontWeight) > 500 ? "bold" : "normal",
    ...fitted,
  };
}

/** Replaces control characters, which XML cannot hold. @param {string} text */
function printable(text) {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}

/** @param {string} words @param {DOMRect} box @param {CSSStyleDeclaration} style */
function textLine(words, box, style) {
  const place = {
    x: box.x.toFixed(1),
    y: (box.y + box.height / 2 + 0.32 * parseFloat(style.fontSize)).toFixed(1),
  };
  return svg(
    "text",
    { ...place, ...textAttributes(style, box.width), ...paint("fill", style.color) },
    printable(words),
  );
}

/** Returns an element for each line that the browser broke the text into. @param {Text} node @param {CSSStyleDeclaration} style */
function textLines(node, style) {
  const range = new Range();
  /** @type {{ from: number, to: number, box: DOMRect }[]} */
  const lines = [];
  for (const { index, 0: letter } of node.data.matchAll(/\S/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (!box.height) continue;
    if (line && Math.abs(line.box.y - box.y) < box.height / 2) {
      const [left, right] = [Math.min(line.box.left, box.left), Math.max(line.box.right, box.right)];
      line.to = range.endOffset;
      line.box = new DOMRect(left, line.box.y, right - left, line.box.height);
    } else lines.push({ from: index, to: range.endOffset, box });
  }
  return lines.map(({ from, to, box }) => textLine(node.data.slice(from, to), box, style));
}

/** @param {HTMLInputElement} input @param {DOMRect} box @param {CSSStyleDeclaration} style */
function inputText(input, box, style) {
  if (!colourProbe) return [];
  colourProbe.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const width = Math.min(colourProbe.measureText(input.value).width, box.width);
  const left = box.x + parseFloat(style.paddingLeft);
  return [textLine(input.value, new DOMRect(left, box.y, width, box.height), style)];
}

/** Returns a box's background and borders as shapes. @param {DOMRect} box @param {CSSStyleDeclaration} style */
function boxShapes(box, style) {
  const background = paint("fill", style.backgroundColor);
  const rx = parseFloat(style.borderBottomLeftRadius);
  const shapes = background.fill === "none" ? [] : [svg("rect", { ...placeOf(box), rx, ...background })];
  const borders = BOX_SIDES.flatMap((side) => {
    const width = parseFloat(style[`border${side}Width`]);
    const stroke = paint("stroke", style[`border${side}Color`]);
    if (!width || stroke.stroke === "none") return [];
    const { left, right, top, bottom } = box;
    const d = {
      Top: `M${left} ${top + width / 2}H${right}`,
      Bottom: `M${left} ${bottom - width / 2}H${right}`,
      Left: `M${left + width / 2} ${top}V${bottom}`,
      Right: `M${right - width / 2} ${top}V${bottom}`,
    }[side];
    const dashes = style[`border${side}Style`] === "dashed" ? "4 3" : "none";
    return [svg("path", { d, "stroke-width": width, "stroke-dasharray": dashes, ...stroke })];
  });
  return [...shapes, ...borders];
}

/** @param {Element} element @returns {SVGElement[]} */
function copyOfDrawing(element) {
  const style = getComputedStyle(element);
  if (!(element instanceof SVGGraphicsElement) || style.display === "none") return [];
  if (element instanceof SVGGElement || element instanceof SVGSVGElement)
    return [svg("g", { opacity: style.opacity }, ...[...element.children].flatMap(copyOfDrawing))];
  const copy = svg(/** @type {"path"} */ (element.localName), paint("fill", style.fill));
  for (const name of COPIED_GEOMETRY.filter((name) => element.hasAttribute(name)))
    copy.setAttribute(name, element.getAttribute(name) ?? "");
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  if (style.stroke !== "none")
    setAttributes(copy, {
      ...paint("stroke", style.stroke),
      "stroke-width": style.strokeWidth,
      "stroke-dasharray": style.strokeDasharray.replaceAll("px", ""),
      "stroke-linecap": style.strokeLinecap,
      "stroke-linejoin": style.strokeLinejoin,
      "vector-effect": style.vectorEffect,
    });
  if (element instanceof SVGTextElement) {
    const drop = style.dominantBaseline === "central" ? 0.33 * parseFloat(style.fontSize) : 0;
    const place = { dy: drop.toFixed(1), "text-anchor": style.textAnchor };
    setAttributes(copy, { ...place, ...textAttributes(style, element.getComputedTextLength()) });
    copy.append(printable(element.textContent ?? ""));
  }
  return [copy];
}

/** @param {Element} element @param {SVGDefsElement} clips @returns {SVGElement[]} */
function copyOfElement(element, clips) {
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  if (element.matches(LEFT_OUT) || style.display === "none" || style.visibility === "hidden") return [];
  if (element instanceof SVGSVGElement) {
    const { a, b, c, d, e, f } = element.getScreenCTM() ?? new DOMMatrix();
    return [svg("g", { transform: `matrix(${[a, b, c, d, e, f].join(" ")})` }, ...copyOfDrawing(element))];
  }
  // What floats above its neighbours on the page must come after them here.
  const layer = (/** @type {Node} */ node) =>
    node instanceof HTMLElement && node.matches(".price") ? -1 : 0;
  const content = [...element.childNodes]
    .sort((first, second) => layer(first) - layer(second))
    .flatMap((child) => {
      if (child instanceof Text) return textLines(child, style);
      return child instanceof Element ? copyOfElement(child, clips) : [];
    });
  const group = svg("g", {}, ...boxShapes(box, style), ...content);
  if (element instanceof HTMLInputElement) group.append(...inputText(element, box, style));
  if (style.opacity !== "1") group.setAttribute("opacity", style.opacity);
  if (style.overflowY !== "visible" && content.length) {
    const id = `clip-${clips.children.length}`;
    clips.append(svg("clipPath", { id }, svg("rect", placeOf(box))));
    group.setAttribute("clip-path", `url(#${id})`);
  }
  return group.attributes.length ? [group] : /** @type {SVGElement[]} */ ([...group.children]);
}

/** @param {HTMLElement} player */
export function snapshot(player) {
  const [heading, transport, ...rest] = [...player.children];
  const outer = player.getBoundingClientRect();
  // The heading moves down into the place of the transport, which a picture does not need.
  const drop = transport.getBoundingClientRect().bottom - heading.getBoundingClientRect().bottom;
  const last = rest.findLast((part) => !part.matches(LEFT_OUT)) ?? player;
  const margin = 10;
  const top = outer.y + drop;
  const frame = new DOMRect(
    outer.x - margin,
    top - margin,
    outer.width + 2 * margin,
    last.getBoundingClientRect().bottom - top + 2 * margin,
  );
  const clips = svg("defs");
  const place = placeOf(frame);
  const picture = svg(
    "svg",
    {
      viewBox: Object.values(place).join(" "),
      width: place.width,
      height: place.height,
      "font-family": SNAPSHOT_FONT,
    },
    clips,
    svg("rect", { ...place, ...paint("fill", getComputedStyle(player).backgroundColor) }),
    svg("g", { transform: `translate(0 ${drop})` }, ...copyOfElement(heading, clips)),
    ...rest.flatMap((part) => copyOfElement(part, clips)),
  );
  return new XMLSerializer().serializeToString(picture);
}
