// The share menu's buttons that save the player's present frame.

import { button } from "../common/dom.js";
import { snapshot } from "../common/snapshot.js";

const PNG_WIDTH = 2400;

/** @param {Blob} content @param {string} name */
function saveAs(content, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} drawing */
async function asPng(drawing) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {"svg" | "png"} format @param {string} name */
function saveFrame(format, name) {
  const detail = async (/** @type {HTMLElement} */ player) => {
    const drawing = snapshot(player);
    const content = format === "svg" ? new Blob([drawing], { type: "image/svg+xml" }) : await asPng(drawing);
    saveAs(content, `${name}.${format}`);
  };
  document.dispatchEvent(new CustomEvent("labeltrace-find-player", { detail }));
}

/** @param {{ parentElement: ShadowRoot, data: string }} component `data` is the file's name. */
export default function frameButtons({ parentElement, data }) {
  for (const old of parentElement.querySelectorAll("button")) old.remove();
  parentElement.append(
    button("This frame (SVG)", () => saveFrame("svg", data), "This frame (SVG)"),
    button("This frame (PNG)", () => saveFrame("png", data), "This frame (PNG)"),
  );
}
