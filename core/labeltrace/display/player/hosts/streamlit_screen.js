// Tells Streamlit when the screen is large, or no longer so: a chart's text has a fixed size.

const LARGE_SCREEN = "(min-width: 1800px) and (min-height: 900px)"; // as in page.css

/**
 * @param {object} component
 * @param {boolean} component.data What the server believes.
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function reportScreen({ data, setTriggerValue }) {
  const { matches } = matchMedia(LARGE_SCREEN);
  if (matches !== Boolean(data)) setTriggerValue("size", matches ? "large" : "usual");
}
