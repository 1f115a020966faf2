// Plays the replay that a saved HTML file carries.

import { GradeBoard } from "../intervals/grade_board.js";
import { followTheme } from "../common/theme.js";
import { TreePlayer } from "../trees/tree_player.js";

const savedReplay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const savedPlayer = new (savedReplay.kind === "tree" ? TreePlayer : GradeBoard)(() => {});
document.body.append(savedPlayer.element);
savedPlayer.show(savedReplay.scene);
savedPlayer.goTo(savedReplay.place);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => followTheme(savedPlayer.element));
