// The scene that scene.py and panel.py write. Nodes are referred to by their index in
// `Scene.nodes`, and -1 means none. Probabilities arrive as text, ready to show.

/**
 * @typedef {object} Scene
 * @property {string} id A fingerprint of everything else.
 * @property {string} title
 * @property {string} lesson
 * @property {string} verdict
 * @property {string[]} labels
 * @property {string | null} truth
 * @property {boolean} editable
 * @property {boolean} named Each node's prefix is written beside it.
 * @property {boolean} sparse Nodes that a search has not met go without numbers, which would swamp it.
 * @property {Handwriting | null} handwriting
 * @property {TreeNode[]} nodes Parents come before their children.
 * @property {string[]} routes Label values from the root down to an edge that supplies a factor.
 * @property {PanelData[]} panels
 */

/**
 * @typedef {object} TreeNode
 * @property {number} parent
 * @property {number} value
 * @property {number} depth
 * @property {number} row
 * @property {string} g
 * @property {string} edge
 * @property {string} longG
 * @property {string} longEdge
 * @property {number | null} logG
 * @property {[number, number][]} [factors] Each factor of ĥ with its index in `Scene.routes`.
 */

/**
 * @typedef {object} PanelData
 * @property {string} title
 * @property {string} family
 * @property {string} colour
 * @property {Result} [result]
 * @property {Replay} [replay]
 * @property {string} [notice] Why there is no replay.
 */

/**
 * @typedef {object} Result
 * @property {string} code
 * @property {string} names
 * @property {string} probability
 * @property {string} judgement
 * @property {boolean} optimal
 * @property {boolean | null} right Null where the true labels are not known.
 * @property {number} explored
 * @property {number} evaluations
 */

/**
 * @typedef {object} Replay
 * @property {Frame[]} frames Frame k shows the search after k explored nodes.
 * @property {MetNode[]} met In the order in which the frontier lists them.
 * @property {number} lookAhead
 * @property {number} [scale] What each factor of the bound is multiplied by.
 * @property {boolean} [byHand] A student's order, which has no frontier or pseudocode.
 * @property {boolean} [unanswered] The last frame is not an answer.
 * @property {string[]} pseudocode
 * @property {Miss | null} miss
 */

/**
 * @typedef {object} Frame
 * @property {number} node
 * @property {number} best
 * @property {string} sentence
 * @property {number} line
 * @property {number} evaluations
 * @property {string} unresolved
 * @property {number | null} logUnresolved
 * @property {boolean} certified
 */

/**
 * A node that a search met, with the frames at which its state changed.
 * @typedef {object} MetNode
 * @property {number} node
 * @property {number} open
 * @property {number} [explored]
 * @property {number} [cut]
 * @property {number} [parked]
 * @property {number} [held] Its parent was parked.
 * @property {number} [resumed]
 * @property {string} [h]
 * @property {string} [priority]
 * @property {string} [tag] The priority, short enough to sit beside the node.
 */

/**
 * @typedef {object} Miss
 * @property {number} step
 * @property {number} lost
 * @property {number} rival
 * @property {number} optimum
 * @property {string} sentence
 * @property {string} cost
 */

/**
 * @typedef {object} Handwriting
 * @property {number[][]} pixels
 * @property {number} rowsSeen
 * @property {number[]} segments
 */

/** @typedef {"unseen" | "open" | "current" | "explored" | "cut" | "parked" | "held" | "answer"} State */

export {};
