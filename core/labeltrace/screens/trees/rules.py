"""The theory behind the trees, one click away."""

from labeltrace.display.table import Table
from labeltrace.screens.common.controls import Grid, Part, Prose

RULES: list[Part] = [
    Prose(
        "**The tree.** A chain has one classifier for each label, and each sees the labels before"
        " it. A **node** is the answers so far, such as “beach, not sunset”, which a table writes "
        "`10`. An edge is one classifier's probability, and **g** is the product of the edges down "
        "to a node. A **leaf** has an answer for every label. A language model is a chain whose "
        "every label is the next token, and a leaf is a finished sentence."
    ),
    Grid(
        Table(
            ["Search", "Rule"],
            [
                ["Greedy (GS)", "Take the likelier child."],
                ["Beam, BS(B)", "Keep the B best nodes of each whole level."],
                [
                    "Cut-off (ε-A)",
                    "Take the best g. Queue each child with g > ε; if neither passes, park the "
                    "parent. A leaf from the queue ends the search. If the queue empties, "
                    "complete each parked node greedily.",
                ],
                ["A*(ĥᵈ)", "Take the best g × ĥᵈ. The first leaf taken is optimal."],
                ["Exhaustive, ES", "Visit every node, depth first, no before yes."],
                [
                    "Branch and bound",
                    "Depth first, likelier child first; cut what cannot beat the best leaf so far.",
                ],
                [
                    "Sample(N)",
                    "Draw N paths at random; keep the most probable. Type 10@7 for another seed, "
                    "or 10:frequent to keep the most frequent.",
                ],
            ],
        ),
        "rules",
    ),
    Prose(
        "**The bound ĥᵈ** looks d levels below a node (`inf` for all of them), takes the largest "
        "edge on each level, and multiplies those. No real path can do better."
    ),
    Prose(
        "**Ties.** Values that differ only by rounding are equal. Among equals the deeper node "
        "goes first, then the smaller one, so no before yes."
    ),
    Prose(
        "**Explored** counts the nodes that a search takes, root and leaves included. "
        "**Model calls** counts classifier outputs: each node's once, whether the search or its ĥ"
        " asked first. On real data, where ĥ has a formula, each of its factors after the first "
        "counts one."
    ),
    Prose(
        "**Certified.** No branch that the search left open or cut could beat its answer, by its "
        "own bound. An answer can be optimal without being certified, and optimal without being "
        "**right**."
    ),
    Prose(
        "**Keys.** Space plays and pauses. The arrows and Page Up and Down step; Home and End "
        "jump. Drag a large tree to pan it, and pinch or Ctrl + scroll to zoom."
    ),
]
