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

const OPEN_LIST = "option";
const TAKES_ARROWS = "input:not([type=checkbox]), select, [role=slider], [role=tab], [role=radio]";
const PRESSED_BY_SPACE = "button, summary, a, input[type=checkbox], [role=button]";

/**
 * Returns whether the focused control needs this key. The focus stays in whichever setting the
 * lecturer touched last, so the player takes every key that would be of no use there.
 * @param {KeyboardEvent} event
 * @param {boolean} clicked Whether the focus got there by a click, not by Tab.
 */
function belongsToControl(event, clicked) {
  const target = event.composedPath()[0];
  if (!(target instanceof Element) || target.matches(".scrubber, [data-grabbed]")) return false;
  if (target.closest("dialog, textarea") || target.matches(OPEN_LIST)) return true;
  if (event.key.startsWith("Page") || (clicked && target.matches("select"))) return false;
  if (target.matches("[role=application]")) return event.key.startsWith("Arrow");
  if (target.matches("[data-entered]")) return event.shiftKey || !event.key.startsWith("Arrow");
  if (target.matches(TAKES_ARROWS)) return true;
  return event.key === " " && !clicked && target.matches(PRESSED_BY_SPACE);
}

/**
 * @param {HTMLElement} player The keys scroll the page as usual once this is out of sight.
 * @param {(command: Command) => void} run
 * @param {AbortSignal} signal
 */
export function listenToKeys(player, run, signal) {
  let clicked = false;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.key === "Tab") clicked = false;
    const command = KEY_COMMANDS[event.key];
    if (!command || event.altKey || event.ctrlKey || event.metaKey || belongsToControl(event, clicked))
      return;
    if (player.getBoundingClientRect().bottom < window.innerHeight / 4) return;
    event.preventDefault();
    event.stopPropagation(); // or a focused slider would move as well
    if (event.key === " ") player.focus({ preventScroll: true }); // or a button would take the key's release
    run(command);
  };
  document.addEventListener("pointerdown", () => (clicked = true), { signal, capture: true });
  document.addEventListener("keydown", onKey, { signal, capture: true });
}
