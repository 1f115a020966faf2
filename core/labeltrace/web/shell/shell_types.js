// What passes between a page and Python. screens/dispatch/messages.py and screens/common/view.py describe the fields.

/** @import { Action, Place, Refusal } from "../common/player_types.js" */
/** @import { Button, Part } from "../controls/part_types.js" */

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {string} answer
 * @property {"" | "right" | "wrong"} tone
 * @property {{ label: string, buttons: Button[] }[]} groups
 * @property {boolean} veiled
 * @property {number | null} picking
 * @property {number | "end" | null} walk_to
 * @property {boolean} retraced
 * @property {[string, number][]} hands
 * @property {Poll | null} poll
 * @property {Record<string, Button | undefined>} clicker
 */

/**
 * @typedef {object} Poll
 * @property {string} key
 * @property {boolean} is_open
 * @property {string[]} choices
 * @property {string[]} things
 * @property {number[]} right
 * @property {{ choice: string, counts: number[], totals: number[], is_right: boolean }[]} tallies
 * @property {Record<string, number | undefined>} taps
 * @property {[number, number][]} intervals
 */

/** @typedef {{ secret: string, code: string, view: string, view_id: string, ballot: { id: number } | null, only_at: Place | null }} Broadcast */
/** @typedef {{ phones?: number, votes?: number, fault?: string }} ClassCounts */

/**
 * @typedef {object} StageView
 * @property {"tree" | "intervals" | "text"} kind
 * @property {string} scene Empty if the page has it already.
 * @property {{ id: string, place: Place } | null} cue
 * @property {Prompt | null} prompt
 */

/** Plotly's specifications, by title. @typedef {Record<string, { data: object[], layout: Record<string, any> }>} Charts */
/** @typedef {{ sidebar: Part[], stage: StageView | null, main: Part[], beside: Part[], charts: Charts, waiting: boolean, long_wait: string, unsaved: boolean }} View */
/** @typedef {{ page: string, query: Record<string, string>, is_new: boolean, step_name: string, is_remembered: boolean }} Address */
/** @typedef {{ title: string, parts: Part[] }} DialogView */
/** Texts by key; null deletes. @typedef {Record<string, string | null>} Changes */

/**
 * @typedef {object} Reply
 * @property {string} id
 * @property {string} screen
 * @property {Address} address
 * @property {View} view
 * @property {string} scene
 * @property {boolean} can_share
 * @property {boolean} is_stored
 * @property {Part[]} history
 * @property {DialogView | null} dialog
 * @property {Place | null} place
 * @property {Changes} writes
 * @property {Record<string, unknown>} choices
 * @property {string} warning
 * @property {Record<number, Refusal | undefined>} refusals
 * @property {[string, string][]} downloads Each file's name, and its content in base 64.
 * @property {Broadcast | null} live
 * @property {string} job A student's program, if they have just asked for it to be run.
 */

/** The host has lost its copy of the storage, or else Python failed. @typedef {{ id: string, failure: string, resend: boolean }} ErrorReply */

/**
 * @typedef {object} Request
 * @property {string} id
 * @property {string} screen
 * @property {Action[]} actions
 * @property {object} ui
 * @property {number} now
 * @property {{ since: string | null, changes: Changes }} storage What has changed since the request with that id, or all of it.
 */

/**
 * How a host writes a page and its query into an address.
 * @typedef {object} Routes
 * @property {() => { page: string, query: string }} here
 * @property {(page: string, query: string) => string} urlOf From the path on.
 */

/**
 * @typedef {object} Host
 * @property {Routes} routes
 * @property {Record<string, string>} styles For the shell, and for each kind of player.
 * @property {(request: Request) => void} post
 * @property {() => Promise<string>} plotlyUrl
 * @property {(file: File) => Promise<string>} [upload] Returns the id under which a server holds the file.
 * @property {(route: string, body: string) => Promise<Response>} [postToClass]
 * @property {() => void} [forget] Has a server drop all that it holds for this tab.
 * @property {(job: string) => void} [run] A student's program. Its result goes to `Shell.report`.
 * @property {() => void} followAddress The address now names another page.
 */

export {};
