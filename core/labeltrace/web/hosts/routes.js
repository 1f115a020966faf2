// Where the app's server is, for any page that it has served.

export const FILES = new URL("..", import.meta.url);
export const API = new URL("../..", FILES);
export const ROOT = new URL("..", API);

/** Returns 32 random hexadecimal digits. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns the style sheets of the shell and the players, by name. @returns {Promise<Record<string, string>>} */
export async function loadStyles() {
  return (await fetch(new URL("styles.json", FILES))).json();
}
