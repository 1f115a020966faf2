"""What the columns of a study's table mean. **This** is bold."""

COLUMN_MEANINGS = {
    "chains": (
        "**Subset 0/1 loss**: the rows with any label wrong. **Hamming loss**: the single "
        "labels that are wrong.",
        "**Nodes explored** are those that a search takes. **Evaluations** count classifier "
        "outputs, a heuristic's too.",
        "**Solved optimally**: the rows on which the answer is the chain's most probable one, "
        "which need not be the true one.",
        "**Cut-off** is ε-approximate search, which drops every node that is not above ε.",
    ),
    "grades": (
        "**Recall**: the true grades that lie in their interval. **Precision**: the predicted "
        "grades that are true. **F₁** balances the two.",
        "**Claimed**: the probability that the model gives to its intervals. Where recall is "
        "lower, the model is too sure. Add the method coverage:0.9 for intervals with a promise.",
        "**Expected F₁** is what the posteriors promise. **Solved optimally**: the rows on "
        "which no other intervals promise more.",
        "**Point** takes one grade for each label, and **Greedy** widens intervals one grade at a "
        "time. **Neighbours** predicts one grade from the nearest rows.",
    ),
}
