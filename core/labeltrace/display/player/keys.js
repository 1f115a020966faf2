// The keys of the transport. A presenter's clicker sends Page Up and Page Down, or the arrows.

/** @typedef {"back" | "step" | "restart" | "end" | "toggle"} Command */

/** @type {Record<string, Command | undefined>} */
const KEY_COMMANDS = {
  ArrowLeft: "back",
  ArrowRight: "step",
  PageUp: "back",
  PageDown: "step",
  Home: "restart",
  End: "end",
  " ": "toggle",
};

const TAKES_ARROWS = "input, select, textarea, [role=slider], [role=tab], [role=radio], [contenteditable]";
const TAKES_SPACE = `${TAKES_ARROWS}, button, summary, a, [role=button]`;
const TAKES_PAGES = "textarea, [role=combobox][aria-expanded=true], [role=listbox], [role=option]";

/**
 * Whether the focused control needs this key itself. The clicker's keys go to the player from
 * nearly anywhere, since the focus stays in whichever setting the lecturer touched last.
 * @param {KeyboardEvent} event
 */
function belongsToControl(event) {
  const target = event.composedPath()[0];
  if (target instanceof Element && target.closest("dialog")) return true;
  if (!(target instanceof Element) || target.matches(".scrubber, [data-grabbed]")) return false;
  if (event.key.startsWith("Page")) return target.matches(TAKES_PAGES);
  return target.matches(event.key === " " ? TAKES_SPACE : TAKES_ARROWS);
}

/**
 * @param {HTMLElement} player The keys scroll the page as usual once this is out of sight.
 * @param {(command: Command) => void} obey
 * @param {AbortSignal} signal
 */
export function listenToKeys(player, obey, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const command = KEY_COMMANDS[event.key];
    if (!command || event.altKey || event.ctrlKey || event.metaKey || belongsToControl(event)) return;
    if (player.getBoundingClientRect().bottom < window.innerHeight / 4) return;
    event.preventDefault();
    event.stopPropagation(); // or a focused slider would move as well
    obey(command);
  };
  document.addEventListener("keydown", onKey, { signal, capture: true });
}
