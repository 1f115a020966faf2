// Keeps a keyboard user's place when the button that they pressed goes away.

const LOOK_AGAIN_MS = 200;

export class FocusKeeper {
  /** @type {{ button: HTMLButtonElement, bar: Element | null } | null} */
  #pressed = null;

  /** @param {HTMLElement} player @param {AbortSignal} signal */
  constructor(player, signal) {
    /** @param {MouseEvent} event */
    const note = ({ target, detail }) => {
      const byKey = detail === 0 && target instanceof HTMLButtonElement;
      this.#pressed = byKey ? { button: target, bar: target.closest(".tools, .choices") } : null;
    };
    player.addEventListener("click", note, { capture: true });
    document.addEventListener("pointerdown", () => (this.#pressed = null), { signal });
    const timer = setInterval(() => this.#restore(), LOOK_AGAIN_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  #restore() {
    if (!this.#pressed) return;
    const { button, bar } = this.#pressed;
    if (document.activeElement !== document.body && !button.matches(":disabled:focus")) return;
    const others = /** @type {HTMLButtonElement[]} */ ([...(bar?.querySelectorAll("button:enabled") ?? [])]);
    (button.isConnected && !button.disabled ? button : others.at(-1))?.focus({ preventScroll: true });
    this.#pressed = null;
  }
}
