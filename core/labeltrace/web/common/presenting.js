// Present: nothing but the picture and its sentence, on the whole screen. The page remembers it,
// so it outlasts a player.

import { icon, onceButton } from "./dom.js";

const PRESENT_ICON = "M2.5 6V2.5H6h-3.5zM10 2.5h3.5V6V2.5zM13.5 10v3.5H10h3.5zM6 13.5H2.5V10v3.5z";
const TAKES_LETTERS = "input[type=text], input[type=number], input:not([type]), textarea, dialog *";
const pageRoot = document.documentElement;

/** @param {boolean} isOn */
function setPresenting(isOn) {
  if (isOn === pageRoot.hasAttribute("data-presenting")) return;
  pageRoot.toggleAttribute("data-presenting", isOn);
  document.dispatchEvent(new Event("presenting"));
  // Where the browser refuses full screen, the window will do.
  if (isOn) pageRoot.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

/** Returns the button that starts and ends presenting. @param {HTMLElement} player @param {AbortSignal} signal */
export function presentButton(player, signal) {
  const toggle = () => setPresenting(!pageRoot.hasAttribute("data-presenting"));
  const control = onceButton("Present (P)", toggle, icon(PRESENT_ICON), "Present");
  control.className = "present";
  const follow = () => {
    const isOn = pageRoot.hasAttribute("data-presenting");
    if (!player.isConnected || isOn === player.classList.contains("presenting")) return;
    player.classList.toggle("presenting", isOn);
    control.replaceChildren(...(isOn ? ["✕"] : [icon(PRESENT_ICON), "Present"]));
    control.ariaLabel = control.title = isOn ? "Stop presenting (P)" : "Present (P)";
    // As a popover it lies over everything, whatever its host has put around it.
    player.popover = isOn ? "manual" : null;
    if (isOn) player.showPopover();
    player.focus({ preventScroll: true });
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const [target] = event.composedPath();
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    if (target instanceof Element && target.matches(TAKES_LETTERS)) return;
    if (event.key === "Escape") setPresenting(false);
    if (event.key.toLowerCase() !== "p" || (target instanceof Element && target.matches("option"))) return;
    event.preventDefault(); // or a list with the focus would jump to its P
    toggle();
  };
  document.addEventListener("presenting", follow, { signal });
  document.addEventListener("keydown", onKey, { signal, capture: true });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setPresenting(false), {
    signal,
  });
  queueMicrotask(follow); // by then it is in the page
  return control;
}
