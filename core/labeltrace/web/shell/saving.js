// Hands a file to the browser's downloads.

const PNG_WIDTH = 1920;

/** @param {Blob} content @param {string} name */
function saveAs(content, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} svgInBase64 */
async function asPng(svgInBase64) {
  const image = new Image();
  image.src = `data:image/svg+xml;base64,${svgInBase64}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** A site's Python cannot make a PNG, and sends SVG under that name. @param {string} name @param {string} base64 */
export async function saveFile(name, base64) {
  const content = atob(base64);
  if (name.endsWith(".png") && content.startsWith("<svg")) return saveAs(await asPng(base64), name);
  const bytes = Uint8Array.from(content, (letter) => letter.charCodeAt(0));
  saveAs(new Blob([bytes], { type: "application/octet-stream" }), name);
}
