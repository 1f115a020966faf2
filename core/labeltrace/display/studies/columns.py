"""What the columns of a study's table mean. **This** is bold."""

COLUMN_MEANINGS = {
    "chains": (
        "**Subset 0/1 loss**: the rows with any label wrong. **Hamming loss**: the single "
        "labels that are wrong.",
        "**Nodes explored** are those that a search takes. **Evaluations** count classifier "
        "outputs, a heuristic's too.",
        "**Solved optimally**: the rows on which the answer is the chain's most probable one, "
        "which need not be the true one.",
        "**GS** is greedy search, **BS** beam search and **ε-A** ε-approximate search. "
        "**Independent** predicts each label alone, with no chain.",
    ),
    "grades": (
        "**Recall**: the true grades that lie in their interval. **Precision**: the predicted "
        "grades that are true. **F₁** balances the two.",
        "**Expected F₁** is what the posteriors promise. **Solved optimally**: the rows on "
        "which no other intervals promise more.",
        "**Point** takes one grade for each label, **BR_nd** an interval for each label alone, "
        "and **GML_nd** widens them greedily. **IBLR_GML** predicts one grade from the nearest "
        "rows.",
    ),
}
