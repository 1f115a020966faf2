// Hands a file to the browser's downloads.

import { snapshot } from "./snapshot.js";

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

/**
 * Saves a picture of the player.
 * @param {HTMLElement} player @param {string} name It ends in ".svg" or ".png".
 * @param {boolean} withText Whether the example's own words may be in it.
 */
export async function saveFrame(player, name, withText) {
  player.classList.toggle("without-words", !withText);
  const drawing = snapshot(player);
  player.classList.remove("without-words");
  saveAs(name.endsWith(".svg") ? new Blob([drawing], { type: "image/svg+xml" }) : await asPng(drawing), name);
}

/** @param {string} name @param {string} base64 */
export function saveFile(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  saveAs(new Blob([bytes], { type: "application/octet-stream" }), name);
}
