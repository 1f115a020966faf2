// The parts of a view. screens/common/controls.py describes the fields.

/** @import { OnReply } from "../common/player_types.js" */

/** @typedef {{ kind: string, [field: string]: any }} Part */
/** @typedef {{ kind: string, label: string, action: string, item: string | number, help: string, local: boolean, look: string, private?: boolean, secret?: boolean }} Control */
/** @typedef {Control & { value: unknown, enabled: boolean, repeats: boolean, face: string, name: string }} Button */
/** @typedef {Control & { value: string, options: [string, string][] }} Select */
/** @typedef {Control & { value: string[], options: [string, string][], placeholder: string, most: number }} Picks */
/** @typedef {Control & { value: string, most: number, lines: number, placeholder: string, live: boolean, secret: boolean }} TextPart */
/** @typedef {Control & { value: number, low: number, high: number, step?: number, unit?: string }} Ranged */

/** Called with a control's new value. @typedef {(control: Control, value: unknown, onReply?: OnReply, gesture?: string) => void} OnChange */

/**
 * A part on the page. It is made once, and shown each later version of its description.
 * @typedef {object} Drawn
 * @property {HTMLElement} element
 * @property {(part: any) => void} show
 * @property {() => Record<string, unknown>} [values] For a form: what its fields hold, by action.
 */

export {};
