import { mountPlayer } from "./streamlit_mount.js";
import { GradeBoard } from "../intervals/grade_board.js";

/** @param {import("./streamlit_mount.js").Component} component */
export default (component) => mountPlayer(component, GradeBoard);
