// What an enlarged panel adds: the frontier, the pseudocode, and what is still unresolved.

import { html, setText, svg } from "../common/dom.js";
import { nodeName, termsOf } from "./names.js";
import { restingState } from "./replay.js";

/** @import { Replay, Scene } from "./types.js" */

const FRONTIER_ROWS = 7;
const NAMED_DECISIONS = 3;
const CHART = { width: 300, height: 60 };

export class Details {
  /** @param {Scene} scene @param {Replay} replay */
  constructor(scene, replay) {
    this.scene = scene;
    this.replay = replay;
    this.frontier = html("tbody");
    this.overflow = html("p");
    this.lines = replay.pseudocode.map((line) => html("li", {}, line));
    this.boundCurve = svg("path", { class: "bound" });
    this.bestCurve = svg("path", { class: "best" });
    this.bound = html("b");
    this.best = html("b");
    this.proof = html("p", { class: "proof" });
    const { h, measure } = termsOf(scene);
    const header = html(
      "tr",
      {},
      ...["node", "g", h, measure].map((name) => html("th", { scope: "col" }, name)),
    );
    const chart = svg(
      "svg",
      { viewBox: `0 0 ${CHART.width} ${CHART.height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      this.boundCurve,
      this.bestCurve,
    );
    this.element = html(
      "aside",
      { class: "details" },
      html(
        "section",
        { class: "frontier" },
        html("h3", {}, "Frontier: open nodes, best first"),
        html("table", {}, html("thead", {}, header), this.frontier),
        this.overflow,
      ),
      html("section", {}, html("h3", {}, "Pseudocode"), html("ol", { class: "pseudocode" }, ...this.lines)),
      html(
        "section",
        { class: "unresolved" },
        html("h3", {}, "Still unresolved"),
        chart,
        html("p", { class: "bound" }, "An unexplored branch could reach ", this.bound),
        html("p", { class: "best" }, "Best answer so far: ", this.best),
        this.proof,
      ),
    );
  }

  /** @param {number} frame */
  show(frame) {
    this.#showFrontier(frame);
    this.lines.forEach((line, at) =>
      line.setAttribute("aria-current", String(at === this.replay.frames[frame].line)),
    );
    this.#showUnresolved(frame);
  }

  /** @param {number} frame */
  #showFrontier(frame) {
    const { scene } = this;
    const { h, neutral } = termsOf(scene);
    const states = this.replay.met.map((entry) => restingState(entry, frame));
    const open = this.replay.met.filter((_, at) => states[at] === "open");
    const rows = open.slice(0, FRONTIER_ROWS).map((entry) => {
      const { g } = entry.more ?? scene.nodes[entry.node];
      const title = `${nodeName(scene, entry.node, NAMED_DECISIONS)} ${entry.more?.name ?? ""}`.trim();
      const name = title.replace(/ more, .*/, " more");
      const numbers = [g, entry.h ?? neutral, entry.priority ?? g].map((number) => html("td", {}, number));
      return html("tr", {}, html("td", { title }, html("bdi", {}, name)), ...numbers);
    });
    this.frontier.replaceChildren(...rows);
    const parked = states.filter((state) => state === "parked").length;
    const notes = [
      open.length ? "" : "No node is open.",
      open.length > FRONTIER_ROWS ? `And ${open.length - FRONTIER_ROWS} more.` : "",
      parked ? `Parked: ${parked}.` : "",
      this.replay.lookAhead ? "" : `This search has no heuristic: ${h} = ${neutral}.`,
    ];
    setText(this.overflow, notes.join(" ").trim());
  }

  /** @param {number} frame */
  #showUnresolved(frame) {
    const { frames } = this.replay;
    const { nodes } = this.scene;
    const now = frames[frame];
    const last = frames[frames.length - 1];
    // A log scale, from 1 at the top to a little below the final answer.
    const floor = Math.min(1.35 * (nodes[last.best].logG ?? -1), -0.1);
    /** @param {(number | null | undefined)[]} logs Undefined where there is no value yet. */
    const curve = (logs) => {
      const width = CHART.width / frames.length;
      const heights = logs.map((log) =>
        log === undefined ? undefined : 2 + (CHART.height - 4) * Math.min((log ?? floor) / floor, 1),
      );
      return heights
        .map((y, at) =>
          y === undefined ? "" : `${heights[at - 1] === undefined ? "M" : "L"}${at * width} ${y}h${width}`,
        )
        .join("");
    };
    const past = frames.slice(0, frame + 1);
    this.boundCurve.setAttribute("d", curve(past.map(({ logUnresolved }) => logUnresolved)));
    this.bestCurve.setAttribute("d", curve(past.map(({ best }) => nodes[best]?.logG)));
    setText(this.bound, now.unresolved);
    setText(this.best, nodes[now.best]?.g ?? "none");
    const doubt = now === last ? "Not proved: a branch it left could be better." : "Not proved yet.";
    setText(this.proof, now.certified ? "Proved: no branch can beat this answer." : doubt);
    this.proof.classList.toggle("certified", now.certified);
  }
}
