// The Streamlit component. Streamlit sends its text with every run, so it only loads the real code.

/**
 * `pages/frame.py` sends this.
 * @typedef {object} FrameData
 * @property {"main" | "sidebar"} place
 * @property {string} page The one that Streamlit has run.
 * @property {string[]} pages
 * @property {string} files Where our files are, from the app's own address.
 * @property {string[]} modules The entry, and all that it imports.
 */

/** @param {{ data: FrameData, parentElement: HTMLElement }} component */
export default async function load({ data, parentElement }) {
  // The app's address is the page's without its name.
  const root = location.pathname.replace(new RegExp(`/(${data.pages.join("|")})/?$`), "");
  const files = `${location.origin}${root}/${data.files}`;
  // Asked for at once, they need not wait for those that import them.
  const [frame] = await Promise.all(data.modules.map((name) => import(files + name)));
  frame.mount(data, parentElement);
}
