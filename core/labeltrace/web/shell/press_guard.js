// Holds work back while a control is pressed. If the page moved before the release, the click would
// be lost, or would reach another control.

/** A slider redraws as it is dragged, and a select opens on the press itself. */
const CLICKED = "button, summary, label, a, textarea, input:not([type=range])";
/** On a touch screen, the click comes a moment after the release. */
const CLICK_MS = 50;

export class PressGuard {
  #isPressed = false;
  /** @type {(() => void)[]} */
  #held = [];
  #timer = 0;

  /** @param {HTMLElement[]} surfaces They hold the controls. */
  constructor(surfaces) {
    for (const surface of surfaces) surface.addEventListener("pointerdown", this.#press, { capture: true });
    for (const name of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(name, this.#release, { capture: true });
    // The release may happen where the page does not see it.
    addEventListener("blur", this.#release);
    addEventListener("pointermove", ({ buttons }) => buttons || this.#release(), { capture: true });
  }

  /** Runs the work now, or once the press has ended. @param {() => void} work */
  run(work) {
    if (this.#isPressed) this.#held.push(work);
    else work();
  }

  /** @param {PointerEvent} event */
  #press = ({ button, target }) => {
    if (button !== 0 || !(target instanceof Element) || !target.closest(CLICKED)) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#isPressed = true;
  };

  #release = () => {
    if (!this.#isPressed) return;
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#isPressed = false;
      for (const work of this.#held.splice(0)) work();
    }, CLICK_MS);
  };
}
