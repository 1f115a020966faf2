// What the tree player and the grade board have in common.

/** Where a player stands, as in a scenario file. @typedef {Record<string, string | number | boolean>} Place */

/**
 * @typedef {object} Player
 * @property {HTMLElement} element It fires "place" whenever `place` may have changed.
 * @property {HTMLElement} heading
 * @property {import("./transport.js").Transport} transport
 * @property {Place} place Only what differs from the start.
 * @property {(place: Place) => void} goTo
 * @property {(scene: any) => void} show
 * @property {(code: string | null) => void} [light] Points a node out.
 * @property {() => void} destroy
 */

/**
 * What a user did, for Python to carry out. screens/common/action.py describes the fields.
 * @typedef {{ name: string, value?: unknown, item?: string | number, gesture?: string, screen?: string }} Action
 */

/** @typedef {{ message: string, rescalable: boolean }} Refusal */
/** Called once an action is answered, with null if it was accepted. @typedef {(refusal: Refusal | null) => void} OnReply */
/** @typedef {(action: Action, onReply?: OnReply) => void} Send */

export {};
