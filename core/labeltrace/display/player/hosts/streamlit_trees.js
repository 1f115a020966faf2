import { mountPlayer } from "./streamlit_mount.js";
import { TreePlayer } from "../trees/tree_player.js";

/** @param {import("./streamlit_mount.js").Component} component */
export default (component) => mountPlayer(component, TreePlayer);
