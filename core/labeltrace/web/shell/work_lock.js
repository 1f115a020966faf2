// Lets one tab at a time check and write the stored work. localStorage has no atomic update, and
// another tab sees a write only a moment later, so the lock is held for a while after each.

const LOCK_NAME = "labeltrace:work";
const HOLD_MS = 500;

export class WorkLock {
  /** Set while this tab holds the lock. @type {(() => void) | null} */
  #release = null;
  #timer = 0;

  /** Runs the task once no other tab is writing. Plain HTTP has no locks. @param {() => void} task */
  async run(task) {
    if (navigator.locks && !this.#release) this.#release = await acquire();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#release?.();
      this.#release = null;
    }, HOLD_MS);
    task();
  }
}

/** @returns {Promise<(() => void) | null>} What releases the lock; null where storage is blocked. */
function acquire() {
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => resolve(() => release(null)));
    navigator.locks.request(LOCK_NAME, hold).catch(() => resolve(null));
  });
}
