// What passes between a lecturer's browser, the server and the phones. screens/live/phones.py writes it.

/** @import { Poll } from "../shell/shell_types.js" */

/**
 * @typedef {object} PhoneView
 * @property {"tree" | "intervals" | null} kind
 * @property {object | null} scene Null if there is nothing to show, or too much.
 * @property {{ title: string, text: string, answer: string, veiled: boolean } | null} prompt
 * @property {(Poll & { ballot: number }) | null} poll
 */

/** A phone's answers to one ballot. @typedef {{ key: string, ballot: number, answers: (number | null)[] }} OwnVote */

export {};
