// The browser's half of every screen: it keeps the state, sends actions to Python, and draws the view.

import { isScreenLarge } from "../common/theme.js";
import { Broadcaster } from "../live/broadcaster.js";
import { AddressBar } from "./address.js";
import { ExportOffer } from "./export_offer.js";
import { Layout } from "./layout.js";
import { Outbox } from "./outbox.js";
import { PressGuard } from "./press_guard.js";
import { saveFile } from "./saving.js";
import { BrowserStorage } from "./storage.js";
import { listenToUndoKeys } from "./undo_keys.js";
import { WorkLock } from "./work_lock.js";

/** @import { Action, Place, Send, OnReply } from "../common/player_types.js" */
/** @import { OnChange } from "../controls/part_types.js" */
/** @import { ClassCounts, Host, ErrorReply, Reply } from "./shell_types.js" */

const POLL_MS = 500;
const NO_SERVER =
  "The server does not answer. Your work is safe here, and what you do now follows once it is back.";

export class Shell {
  #workLock = new WorkLock();
  storage = new BrowserStorage();
  #forgetting = new BroadcastChannel("labeltrace-forget");
  /** @type {Reply | null} */
  #shown = null;
  #ui = { comparing: false, dialog: "", choices: /** @type {Record<string, unknown>} */ ({}) };
  /** The UI state that was sent with the pending request. */
  #sent = { dialog: "", choices: "" };
  /** The player's place and the history entry that undrawn replies asked for. @type {{ place: Place | null, isNew: boolean }} */
  #undrawn = { place: null, isNew: false };
  /** The screens that hold something that closing the tab would lose. @type {Set<string>} */
  #unsaved = new Set();
  #hasNotedFault = false;
  /** The scene of a preview, until Python's own reply takes its place. @type {string | null} */
  #previewed = null;
  #pollTimer = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.addressBar = new AddressBar(host, this.storage);
    this.outbox = new Outbox(this.storage, (request) => {
      const { stage } = this.layout;
      const ui = {
        ...this.#ui,
        place: stage?.player.place,
        scene: stage?.scene,
        storage_fault: this.storage.fault,
        may_lose_work: this.exportOffer.isShown,
        is_large: isScreenLarge(),
      };
      this.#sent = { dialog: ui.dialog, choices: JSON.stringify(ui.choices) };
      this.layout.setBusy(true);
      host.post({ ...request, screen: this.#shown?.screen ?? "", ui, now: Date.now() });
    });
    this.exportOffer = new ExportOffer(this.storage, (onReply) =>
      this.send({ name: "export_work" }, onReply),
    );
    this.layout = new Layout(host, this.exportOffer, {
      send: this.send,
      onChange: this.#onChange,
      dialog: (name) => this.#openDialog(name),
      scrolled: (comparing) => comparing !== this.#ui.comparing && this.#look({ comparing }),
      moved: () => {
        this.addressBar.follow(this.layout.stage?.place ?? {});
        queueMicrotask(() => this.#broadcast()); // after the whole reply is drawn
      },
    });
    const showCounts = (/** @type {ClassCounts} */ counts) => this.layout.stage?.classBar.showCounts(counts);
    this.broadcaster = host.postToClass && new Broadcaster(host.postToClass, showCounts);
    this.pressGuard = new PressGuard(this.layout.surfaces);
    listenToUndoKeys((name) => this.layout.history.element.hasChildNodes() && this.send({ name }));
    this.storage.onChangeElsewhere(() => this.#shown && this.#look({}));
    this.#forgetting.onmessage = () => this.#forget();
    addEventListener(
      "beforeunload",
      (event) => (this.#unsaved.size || this.storage.hasUnsavedWork) && event.preventDefault(),
    );
  }

  /** @type {Send} */
  send = (action, onReply) => this.#enqueue(action, onReply, this.#shown?.is_stored ?? false);

  /** @param {Action} action @param {OnReply} onReply @param {boolean} survivesReload Whether it outlasts a reload. */
  #enqueue(action, onReply = this.#showRefusal, survivesReload = false) {
    this.layout.complaint.show("");
    this.outbox.add({ action: { screen: this.#shown?.screen, ...action }, onReply, survivesReload }, "soon");
  }

  /** Sends the result of a student's program, whichever screen is shown by now. @param {object} trial */
  report(trial) {
    const action = { name: "ran", value: trial, screen: "write" };
    this.outbox.add({ action, onReply: this.#showRefusal, survivesReload: false }, "in turn");
  }

  /** @param {boolean} isConnected */
  showConnection(isConnected) {
    this.layout.serverNote.show(isConnected ? "" : NO_SERVER);
  }

  /** Asks for the view that the address names. Call it whenever the address may have changed. */
  followAddress() {
    if (!this.addressBar.hasMoved) return;
    const arrival = this.addressBar.arrival();
    const leftOver = this.#shown || !this.outbox.isEmpty ? [] : this.outbox.leftOver;
    for (const action of leftOver)
      this.outbox.add({ action, onReply: this.#showRefusal, survivesReload: true }, "in turn");
    if (leftOver.length && arrival.query === this.storage.read(`tab/address/${arrival.page}`))
      arrival.query = ""; // the address is older than those actions
    if (arrival.page !== this.#shown?.address.page) this.layout.clear();
    this.#ui.dialog = "";
    this.layout.complaint.show("");
    this.outbox.add(
      { action: { name: "arrive", value: arrival }, onReply: this.#showRefusal, survivesReload: false },
      "at once",
    );
  }

  /** Shows what Python is expected to say of the latest arrival, while it cannot yet. @param {Reply} reply */
  preview(reply) {
    this.#shown = reply;
    this.#previewed = reply.scene;
    this.layout.show(reply);
    this.outbox.flush(); // since a request names the scene that the page has
  }

  /** @param {Reply | ErrorReply} reply */
  receive(reply) {
    const apply = () => this.#apply(reply);
    const writesWork = "writes" in reply && Object.keys(reply.writes).some((key) => key.startsWith("work/"));
    this.pressGuard.run(writesWork ? () => void this.#workLock.run(apply) : apply);
  }

  /** @param {Reply | ErrorReply} reply */
  #apply(reply) {
    if (!this.outbox.awaits(reply.id)) return;
    if ("resend" in reply) return reply.resend ? this.outbox.resendWhole() : this.#recover(reply.failure);
    if (this.storage.conflictsWith(reply.writes)) return this.outbox.flush(); // ask again
    this.storage.write(reply.writes);
    this.exportOffer.noteChanges(reply.writes);
    this.outbox.takeAnswered().forEach(({ onReply }, at) => onReply(reply.refusals[at] ?? null));
    for (const [name, content] of reply.downloads) void saveFile(name, content);
    if (reply.job) this.host.run?.(reply.job);
    if (reply.warning) this.layout.complaint.show(reply.warning);
    if (JSON.stringify(this.#ui.choices) === this.#sent.choices) this.#ui.choices = reply.choices;
    const isElsewhere = reply.address.is_new || reply.place !== null;
    if (isElsewhere && !reply.dialog && this.#ui.dialog === this.#sent.dialog) this.#ui.dialog = "";
    this.#undrawn = {
      place: reply.place ?? this.#undrawn.place,
      isNew: reply.address.is_new || this.#undrawn.isNew,
    };
    this.#shown = reply;
    // While later actions are on their way, this view is stale and would pull a control back.
    if (this.outbox.isEmpty) this.#draw(reply);
    else this.outbox.flush();
    if (this.storage.fault && !this.#hasNotedFault) this.layout.storageNote.show(this.storage.fault);
    this.#hasNotedFault ||= Boolean(this.storage.fault);
  }

  /** @param {Reply} reply */
  #draw(reply) {
    const { isNew } = this.#undrawn;
    // The user may have played a preview on.
    const place = reply.scene === this.#previewed ? null : this.#undrawn.place;
    this.#undrawn = { place: null, isNew: false };
    this.#previewed = null;
    this.addressBar.leave();
    this.layout.setBusy(false);
    if (this.addressBar.hasMoved) return;
    this.layout.show({ ...reply, place, dialog: this.#ui.dialog ? reply.dialog : null });
    this.addressBar.show({ ...reply.address, is_new: isNew }, this.layout.stage?.place ?? {});
    this.#broadcast();
    if (reply.view.unsaved) this.#unsaved.add(reply.screen);
    else this.#unsaved.delete(reply.screen);
    clearTimeout(this.#pollTimer);
    const poll = {
      action: { name: "poll", screen: reply.screen },
      onReply: this.#showRefusal,
      survivesReload: false,
    };
    if (reply.view.waiting) this.#pollTimer = setTimeout(() => this.outbox.add(poll, "in turn"), POLL_MS);
  }

  /** Passes the view and the player's place on to a live class. */
  #broadcast() {
    const live = this.#shown?.live ?? null;
    const place = this.layout.stage?.player.place ?? {};
    // A view that is cut short at another place could give a step away, or lack one.
    const isForHere = !live?.only_at || JSON.stringify(live.only_at) === JSON.stringify(place);
    if (!this.outbox.isEmpty) return;
    if (isForHere) this.broadcaster?.show(live, place);
    else if (this.layout.stage) this.#look({});
  }

  /** Refuses the pending actions after Python has failed, which changes nothing. @param {string} message */
  #recover(message) {
    const answered = this.outbox.takeAnswered();
    for (const { onReply } of answered) onReply({ message, rescalable: false });
    if (this.layout.main.dataset.screen) this.layout.settings.show(this.#shown?.view.sidebar ?? []);
    this.layout.complaint.show(message);
    this.layout.setBusy(false);
    const lost = /** @type {{ query?: string } | undefined} */ (
      answered.findLast(({ action }) => action.name === "arrive")?.action.value
    );
    const bare = { name: "arrive", value: { ...lost, query: "" } };
    if (lost?.query) this.outbox.add({ action: bare, onReply: () => {}, survivesReload: false }, "in turn");
    else this.outbox.flush();
  }

  /** @type {OnReply} */
  #showRefusal = (refusal) => {
    if (refusal) this.layout.complaint.show(refusal.message);
  };

  /** @type {OnChange} */
  #onChange = (control, value, onReply, gesture) => {
    const { kind, action, item, local } = control;
    if (action === "live_start") this.#ui.dialog = "class";
    if (kind === "files") {
      void this.#upload({ name: action, item }, /** @type {File[]} */ (value), onReply);
    } else if (local) {
      this.#look({ choices: { ...this.#ui.choices, [action]: value } }, onReply);
    } else if (action === "export_work") {
      this.exportOffer.export();
    } else if (action === "forget") {
      this.#forgetting.postMessage("");
      this.#forget();
    } else if (kind === "upload" || control.private || control.secret) {
      this.#enqueue({ name: action, item, value }, onReply);
    } else this.send({ name: action, item, value, gesture }, onReply);
  };

  /** Sends files to the server, and then an action that names them. @param {Action} action @param {File[]} files @param {OnReply} onReply */
  async #upload(action, files, onReply = this.#showRefusal) {
    const screen = this.#shown?.screen; // the user may move on meanwhile
    const survivesReload = this.#shown?.is_stored ?? false;
    const value = [];
    for (const file of files) {
      try {
        value.push({ id: await this.host.upload?.(file), name: file.name });
      } catch (error) {
        return onReply({
          message: `${file.name}: ${/** @type {Error} */ (error).message}`,
          rescalable: false,
        });
      }
    }
    this.#enqueue({ ...action, value, screen }, onReply, survivesReload);
  }

  /** Asks for the view again. @param {object} change To the UI state. @param {OnReply} onReply */
  #look(change, onReply = () => {}) {
    Object.assign(this.#ui, change);
    this.outbox.add({ action: { name: "look" }, onReply, survivesReload: false }, "in turn");
  }

  /** @param {string} name */
  #openDialog(name) {
    const choices = {
      ...this.#ui.choices,
      deleting: "",
      imported: null,
      share_tab: "",
      shared_search: "",
      hide_controls: false,
    };
    if (name) this.#look({ dialog: name, choices });
    else this.#ui.dialog = "";
  }

  #forget() {
    this.addressBar.leave();
    this.#unsaved.clear();
    this.storage.forget();
    this.host.forget?.();
    location.replace(this.addressBar.bare);
  }
}
