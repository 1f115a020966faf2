// Tells Streamlit whether this place on the page is on the screen.

/** @type {WeakMap<Node, IntersectionObserver>} */
const sightObservers = new WeakMap();

/**
 * @param {object} component
 * @param {ShadowRoot} component.parentElement
 * @param {(name: string, value: unknown) => void} component.setStateValue
 */
export default function reportSight({ parentElement, setStateValue }) {
  if (!sightObservers.has(parentElement)) {
    let reported = false;
    const observer = new IntersectionObserver((entries) => {
      const { isIntersecting, boundingClientRect } = entries[entries.length - 1];
      const reached = isIntersecting || boundingClientRect.top < 0;
      if (reached !== reported) setStateValue("reached", (reported = reached));
    });
    observer.observe(parentElement.host);
    sightObservers.set(parentElement, observer);
  }
  return () => {
    sightObservers.get(parentElement)?.disconnect();
    sightObservers.delete(parentElement);
  };
}
