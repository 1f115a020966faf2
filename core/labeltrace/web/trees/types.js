// The scene that scene.py and panel.py write. Nodes are referred to by their index in
// `Scene.nodes`, and -1 means none. Probabilities arrive as text, ready to show.

/**
 * @typedef {object} Scene
 * @property {string} id A fingerprint of everything else.
 * @property {string} title
 * @property {string} lesson
 * @property {number[]} tags The few labels that an answer has on. Their names come first.
 * @property {string} text The example's own words.
 * @property {string} verdict
 * @property {string[]} labels
 * @property {string[]} shortLabels For narrow columns.
 * @property {boolean} words It is a tree of tokens, whose nodes have names of their own.
 * @property {string} [prompt] What comes before the first token.
 * @property {string} [separator] What stands between two tokens.
 * @property {string} [reshaping] Its temperature, top-k and top-p, with which the title then ends.
 * @property {boolean} costs The numbers are −log p.
 * @property {string | null} truth
 * @property {boolean} editable
 * @property {boolean} drawable Whether its pad, if it has one, takes strokes.
 * @property {boolean} named Each node's digits are written beside it.
 * @property {boolean} closeUp Every number is shown, even if the tree must then be dragged.
 * @property {number[]} lit The nodes that a question is about.
 * @property {boolean} sparse Nodes that a search has not met go without numbers, which would swamp it.
 * @property {Handwriting | null} handwriting
 * @property {TreeNode[]} nodes Parents come before their children.
 * @property {string[]} routes Label values from the root down to an edge that supplies a factor.
 * @property {PanelData[]} panels
 * @property {number[]} quiet The labels at which nothing is decided.
 * @property {Workings | null} workings
 * @property {boolean} showEvaluations
 * @property {boolean} [isFollowed] It is a phone's copy, whose panels have no details.
 * @property {{ node: number, count: number, isRight: boolean }[]} [votes] A live class's.
 */

/**
 * The terms of each label's score, under a logistic chain.
 * @typedef {object} Workings
 * @property {number[]} scores With every earlier label off.
 * @property {number[][]} effects What each earlier label adds.
 * @property {{ usual: number, largest: [string, number][] }[]} features Empty where they are not known.
 */

/**
 * @typedef {object} TreeNode
 * @property {number} parent
 * @property {number | string} value 0 or 1, or the token's part of a code.
 * @property {string} [name] The token, with its spaces made visible.
 * @property {number} [side] Where its edge leaves the parent, from −1 at the top to 1. Labels have none.
 * @property {boolean} [isLeaf]
 * @property {boolean} [isMore] It stands for the tokens that a search has not met.
 * @property {number} depth
 * @property {number} row Among all the numbers.
 * @property {number} flowRow In the overview.
 * @property {boolean} isStub An unlikely branch that no search entered, which an overview draws short.
 * @property {string} g
 * @property {string} edge
 * @property {string} [typedEdge] With all its digits, to be edited.
 * @property {number | null} logG
 * @property {[string, number][]} [factors] Each factor of ĥ with its index in `Scene.routes`.
 */

/**
 * @typedef {object} PanelData
 * @property {string} title
 * @property {string} aside
 * @property {string} [aboutAside] What the aside means, if it is an abbreviation.
 * @property {string} colour
 * @property {Result} [result]
 * @property {Replay} [replay]
 * @property {string} [notice] Why there is no replay.
 * @property {Alone} [alone]
 * @property {HistogramData} [histogram] In place of a replay.
 */

/**
 * Many draws, counted at even stages from none to all.
 * @typedef {object} HistogramData
 * @property {{ name: string, counts: number[], expected: number, probability: string }[]} bars
 * @property {number[]} totals
 * @property {string} rule
 * @property {string} closing
 */

/**
 * What classifiers without a chain say.
 * @typedef {object} Alone
 * @property {number[]} shares
 * @property {string[]} numbers
 * @property {string} rule
 * @property {string} closing
 * @property {string} code
 * @property {string} names
 */

/**
 * @typedef {object} Result
 * @property {string} code
 * @property {string} names
 * @property {string} probability
 * @property {string} judgement
 * @property {boolean} optimal
 * @property {number} explored
 * @property {number} evaluations
 */

/**
 * @typedef {object} Replay
 * @property {Frame[]} frames Frame k shows the search after k explored nodes.
 * @property {MetNode[]} met In the order in which the frontier lists them.
 * @property {number} lookAhead
 * @property {string} [boundSign] "≤", or "≈" where the bound may be too low.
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
 * @property {string} [text] The tokens down to the node or, at the end, the answer.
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
 * @property {{ name: string, g: string }} [more] For a node that `isMore`, which has an entry for each count.
 * @property {number} [gone] Another entry takes over, or none.
 * @property {string} [h]
 * @property {string} [priority]
 * @property {[string, number][]} [factors] Of the counting bound, in place of the node's own.
 */

/**
 * @typedef {object} Miss
 * @property {number} step
 * @property {number} lost
 * @property {number} rival
 * @property {number} optimum
 * @property {boolean} isProved Whether no leaf is better than that one.
 * @property {string} sentence
 * @property {string} cost
 */

/**
 * @typedef {object} Handwriting
 * @property {number[][]} pixels
 * @property {number} rowsSeen
 * @property {number[]} segments
 * @property {Stroke[] | null} strokes If the user drew it.
 */

/** Points from 0 to 100. @typedef {[number, number][]} Stroke */
/** @typedef {{ width: number, height: number, em: number }} Box */
/** A node, or where one would be. @typedef {Pick<TreeNode, "depth" | "row" | "flowRow"> & Partial<TreeNode>} Place */
/** @typedef {import("./close_up.js").CloseUp | import("./overview.js").Overview} Geometry */

/**
 * What a layer is to draw.
 * @typedef {object} Picture
 * @property {(index: number) => State} stateOf
 * @property {(index: number) => TreeNode} nodeOf As this search knows it.
 * @property {(index: number) => string | undefined} boundOf Its g × ĥ, after a sign such as ≤.
 * @property {Set<number>} path The nodes that lead to the one in focus.
 * @property {number} optimum The better leaf that it missed, once that is told; else -1.
 * @property {Set<number>} revealed Nodes whose numbers show although the search has not met them.
 * @property {{ left: number, right: number, top: number, bottom: number }} area
 */

/** @typedef {"unseen" | "open" | "current" | "explored" | "cut" | "parked" | "held" | "answer"} State */

export {};
