// The host page gives the text and background colours; the rest follows from light or dark.

/** @param {HTMLElement} player */
export function followTheme(player) {
  const [red, green, blue] = (getComputedStyle(player).backgroundColor.match(/[\d.]+/g) ?? []).map(Number);
  player.dataset.theme = 0.3 * red + 0.6 * green + 0.1 * blue < 128 ? "dark" : "light";
}
