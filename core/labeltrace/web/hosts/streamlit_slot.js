// A component for the shell to use. Streamlit sends a component's script again
// with every change of its data, so this one is tiny and leaves the work to streamlit_shell.js.

/**
 * @typedef {object} Slot
 * @property {string} name
 * @property {ShadowRoot} parentElement
 * @property {Uint8Array | null} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @param {Slot} slot */
export default function offerSlot(slot) {
  const page = /** @type {{ labeltraceSlots?: Record<string, Slot> }} */ (window);
  (page.labeltraceSlots ??= {})[slot.name] = slot;
  dispatchEvent(new Event("labeltrace-slot"));
}
