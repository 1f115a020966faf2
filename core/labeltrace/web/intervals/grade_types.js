// The board that display/intervals/scene.py writes. Labels and grades are positions, from 0.

/** The first and the last grade. @typedef {[number, number]} Interval */

/** @typedef {{ value: number, text: string }} Price */

/**
 * @typedef {object} Board
 * @property {string} id A fingerprint of everything else.
 * @property {string} title
 * @property {string} lesson
 * @property {string} text The example's own words.
 * @property {string[]} labels
 * @property {string[]} grades
 * @property {number[][]} rows
 * @property {number[] | null} truth
 * @property {string} tableText
 * @property {string} score What F is called at this β.
 * @property {Price} price Of a grade, at the optimum.
 * @property {string} opening An example of what a wider interval gains and loses.
 * @property {Lane[]} lanes
 * @property {string[]} changes What moved, and why.
 * @property {string[]} notes For each label, what the last change did to it.
 * @property {string} verdict
 * @property {Record<number, number>} valleys For a label, the grade that stopped greedy search.
 * @property {boolean} editable
 * @property {Record<string, boolean>} allowed Which actions can be taken now.
 * @property {boolean} pinned
 */

/**
 * One method, drawn as a lane under every label's bars.
 * @typedef {object} Lane
 * @property {string} name
 * @property {string} title
 * @property {string} aside
 * @property {string} aboutAside What the aside means, if it is an abbreviation.
 * @property {string} colour
 * @property {string} rule
 * @property {string} expected
 * @property {boolean} optimal
 * @property {number} size
 * @property {Interval[]} intervals
 * @property {Record<number, Interval | undefined>} before Where those that moved were.
 * @property {Record<string, [string, string]>} captions Span and mass, by "label width".
 * @property {string} claim What such intervals claimed and held, where a trained model was tried.
 * @property {GradeStep[]} steps
 * @property {{ counts: number[], recall: string, precision: string, f: string } | null} scores
 */

/**
 * @typedef {object} GradeStep
 * @property {Interval[]} intervals
 * @property {string} formula Empty where F plays no part.
 * @property {string} sentence
 * @property {string[]} notes
 * @property {Price | null} price
 * @property {number | null} label
 * @property {Interval | null} refused
 */

export {};
