// A place in a Streamlit page for the shell to draw in. Streamlit sends a component's script again
// with every change of its data, so this one is tiny and leaves the work to streamlit_shell.js.

/** @typedef {{ parentElement: ShadowRoot, data: Uint8Array | null, name: string }} Slot */

/** @param {Slot} slot */
export default function offerSlot(slot) {
  const page = /** @type {{ labeltraceSlots?: Record<string, Slot> }} */ (window);
  (page.labeltraceSlots ??= {})[slot.name] = slot;
  dispatchEvent(new Event("labeltrace-slot"));
}
