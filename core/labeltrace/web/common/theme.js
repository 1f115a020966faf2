// The host page gives the text and background colours; the rest follows from light or dark.

/** @param {HTMLElement} element */
export function followTheme(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  element.dataset.theme = 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "dark" : "light";
}

/** Returns whether the screen is so large that the hosts' style sheets enlarge all text. */
export function isScreenLarge() {
  return matchMedia("(min-width: 1800px) and (min-height: 900px)").matches;
}
