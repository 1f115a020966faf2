// The page on which a student's phone takes part in a live class.

import { html, setText } from "../common/dom.js";
import { Ballot } from "../live/ballot.js";
import { ClassStream } from "../live/class_stream.js";
import { Follower } from "../live/follower.js";
import { API, ROOT, loadStyles, randomToken } from "./routes.js";

/** @import { PhoneView } from "../live/live_types.js" */

const code = (location.pathname.split("/").pop() ?? "").toUpperCase();
const ballot = new Ballot(code, new URL("live/vote", API), randomToken());
const follower = new Follower(await loadStyles(), (prefix) => ballot.tap(prefix));
const trouble = html("p", { class: "trouble", role: "alert", "data-testid": "trouble" });
const title = html("h1");
const question = html("span", { "data-testid": "question" });
const answer = html("p", { class: "reply", "data-testid": "reply", "aria-live": "polite" });
const about = html("div", { class: "about" }, html("p", {}, title, " ", question), ballot.element, answer);
const otherCode = html("a", { href: new URL("class", ROOT).href }, "Other code");
const explore = html("a", { href: `${ROOT.href}#${code}` }, "Explore the app");
document.body.append(
  html("header", {}, html("b", {}, `Class ${code}`), otherCode, explore),
  trouble,
  html("main", {}, about, follower.element),
);

/** @type {PhoneView | null} */
let shown = null;

/** @param {PhoneView} view */
function showQuestion({ prompt, poll, scene }) {
  setText(title, prompt?.title ?? "");
  setText(question, prompt?.text ?? (scene ? "" : "You are in the class. Look at the lecturer's screen."));
  setText(answer, prompt?.answer ?? "");
  about.hidden = !question.textContent;
  ballot.show(poll);
}

const stream = new ClassStream(new URL(`live/events?code=${code}`, API), {
  onState(view, place, isFirst) {
    setText(trouble, "");
    shown = view ?? shown;
    if (view) showQuestion(view);
    if (shown) follower.show(shown, place);
    if (isFirst) ballot.resend();
  },
  onTrouble: (text) => setText(trouble, text),
  onEnd() {
    setText(trouble, "The class has ended.");
    about.hidden = true;
  },
});
void stream.connect();
