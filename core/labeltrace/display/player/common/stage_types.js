// What a page sends beside the scene. pages/widgets/player.py writes it.

/** Where a player stands, as in a scenario file. @typedef {Record<string, string | number | boolean>} Place */

/**
 * @typedef {object} Player
 * @property {HTMLElement} element It fires "place" whenever `place` may have changed.
 * @property {HTMLElement} heading
 * @property {import("./transport.js").Transport} transport
 * @property {Place} place Only what differs from the start.
 * @property {(place: Place) => void} goTo
 * @property {(scene: any, reply: any) => void} show
 * @property {() => void} destroy
 */

/** A request to the page. @typedef {{ action: string, value?: unknown }} Act */

/**
 * @typedef {object} PromptButton
 * @property {string} text
 * @property {string} action
 * @property {string | number | null} value
 * @property {"" | "primary" | "pressed" | "right" | "wrong"} look
 * @property {boolean} enabled
 */

/**
 * A question or a task above a player. teaching/prompt.py describes the fields.
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {string} answer
 * @property {"" | "right" | "wrong"} tone
 * @property {{ label: string, buttons: PromptButton[] }[]} groups
 * @property {boolean} veiled
 * @property {boolean} picking
 * @property {number | "end" | null} walk_to
 */

/**
 * @typedef {object} Address
 * @property {Record<string, string>} query
 * @property {boolean} placed Whether the player's place belongs in the address too.
 * @property {boolean} usual Whether the page opens on this view anyway.
 */

/**
 * @typedef {object} StageData
 * @property {Visit} visit
 * @property {{ id: string }} scene
 * @property {object | null} reply
 * @property {{ id: string, place: Place } | null} cue Obeyed once.
 * @property {Prompt | null} prompt
 * @property {Address | null} address
 * @property {"shown" | "hidden" | null} controls Null on a page with nothing to share.
 */

/** @typedef {{ id: string, greetings: number }} Visit The server's memory of this tab. */

export {};
