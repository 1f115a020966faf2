import { mountPlayer } from "./streamlit_mount.js";
import { TreePlayer } from "./tree_player.js";

/** @param {import("./streamlit_mount.js").Component} component */
export default (component) => mountPlayer(component, TreePlayer);
