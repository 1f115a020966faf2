// The buttons that change the table: some act on the selected label, the rest on all of it.

import { button, html, onceButton, setText } from "../common/dom.js";
import { TextDialog } from "./text_dialog.js";

/** @import { Board } from "./grade_types.js" */
/** @import { Send } from "../common/player_types.js" */

const TABLE_QUESTION =
  "Type or paste one line for each label, with tabs, commas or spaces between the numbers. The first line may name the grades.";

/** A double click would drop a second label, or undo the pin. */
const ONCE_ONLY = ["drop_label", "pin"];

export class GradeTools {
  /** @type {Board | null} */
  #board = null;
  #label = 0;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {Send} send */
  constructor(send) {
    /** @param {string} action @param {string} name @param {string} face */
    const tool = (action, name, face = name) => {
      const makeButton = ONCE_ONLY.includes(action) ? onceButton : button;
      const element = makeButton(name, () => send({ name: action, value: { label: this.#label } }), face);
      this.#buttons.set(action, element);
      return element;
    };
    const tableText = () => this.#board?.tableText ?? "";
    this.dialog = new TextDialog(send, tableText);
    this.selected = html("b", { title: "Click a label to select it" });
    this.pin = tool("pin", "Pin the outlines, to compare later changes with them", "Pin");
    const nameGrades = () =>
      this.dialog.open(
        "grades",
        "The grades, lowest first, separated by commas. Rename them, or put the same names in a new order: each keeps its bars.",
        this.#board?.grades.join(", ") ?? "",
        1,
      );
    /** @param {(Node | string)[]} children */
    const group = (...children) => html("span", { class: "group" }, ...children);
    this.element = html(
      "div",
      { class: "tools" },
      group(
        this.selected,
        tool("sharpen", "Sharpen"),
        tool("flatten", "Flatten"),
        tool("split", "Two peaks"),
        tool("randomise", "Randomise"),
        tool("drop_label", "Drop this label", "Drop"),
      ),
      group(tool("add_label", "Add a label", "+ Label")),
      group(
        tool("drop_grade", "Drop the highest grade", "−"),
        button("Name the grades", nameGrades, "Grades"),
        tool("add_grade", "Add a grade", "+"),
      ),
      group(button("Type or paste a table", () => this.askForTable(tableText()), "Table")),
      group(tool("reset", "Reset"), this.pin),
    );
  }

  /** @param {string} text */
  askForTable(text) {
    this.dialog.open("table", TABLE_QUESTION, text, 12);
  }

  /** @param {Board} board @param {number} label */
  show(board, label) {
    this.#board = board;
    this.#label = label;
    setText(this.selected, `${board.labels[label]}:`);
    for (const [action, element] of this.#buttons) element.disabled = board.allowed[action] === false;
    this.pin.setAttribute("aria-pressed", String(board.pinned));
  }
}
