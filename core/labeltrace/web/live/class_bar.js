// The strip under the lecturer's player: the class's code, how many have joined, and how many have voted.

import { button, html, onceButton, setText } from "../common/dom.js";

/** @import { Send } from "../common/player_types.js" */
/** @import { ClassCounts, Reply } from "../shell/shell_types.js" */

export class ClassBar {
  #ballot = 0;

  /** @param {Send} send @param {() => void} showCode @param {HTMLElement} transport */
  constructor(send, showCode, transport) {
    const present = /** @type {HTMLElement} */ (transport.querySelector(".present"));
    /** For the activities, which hide the transport. */
    this.present = onceButton("Present (P)", () => present.click(), "Present");
    this.code = button("Show the class's code", showCode);
    this.phones = html("span", { "data-testid": "phones" });
    this.votes = html("b", { "data-testid": "votes-in" }, "0");
    this.voted = html("span", { class: "voted" }, this.votes, " voted");
    const name = "Which node comes next?";
    this.ask = onceButton(name, () => send({ name: "next_node" }), name);
    this.element = html(
      "div",
      { class: "class-bar", hidden: "" },
      this.code,
      this.phones,
      this.voted,
      this.ask,
      this.present,
    );
  }

  get hasVotes() {
    return !this.element.hidden && !this.voted.hidden && this.votes.textContent !== "0";
  }

  /** @param {Reply} reply */
  show({ live, screen, view }) {
    this.element.hidden = !live;
    if (!live) return;
    setText(this.code, `Class ${live.code}`);
    this.ask.hidden = view.stage?.kind !== "tree" || !["trees", "lessons"].includes(screen);
    this.present.hidden = screen !== "live";
    this.voted.hidden = !live.ballot;
    if (live.ballot?.id !== this.#ballot) setText(this.votes, "0");
    this.#ballot = live.ballot?.id ?? 0;
  }

  /** @param {ClassCounts} counts */
  showCounts({ phones = 0, votes, fault }) {
    setText(this.phones, fault ?? `${phones} ${phones === 1 ? "phone" : "phones"}`);
    this.phones.classList.toggle("fault", Boolean(fault));
    if (votes !== undefined) setText(this.votes, String(votes));
  }
}
