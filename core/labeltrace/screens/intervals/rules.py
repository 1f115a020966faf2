"""The theory behind the board, one click away."""

from labeltrace.display.table import Table
from labeltrace.screens.common.controls import Grid, Part, Prose

RULES: list[Part] = [
    Prose(
        "**The task.** Each label has one true grade. A model gives a **posterior**: a "
        "probability for each grade. We answer with an **interval** of neighbouring grades for "
        "each label. Its **mass** is the probability that it holds the true grade."
    ),
    Prose(
        "**The score.** Expected F = (1 + β²) × mass / (grades + β² × labels), with mass and "
        "grades summed over all labels. One more grade raises F exactly when it adds more mass "
        "than the **price**, F / (1 + β²). All labels pay the same price, so changing one label "
        "can move another."
    ),
    Prose(
        "**The matrix S** holds, for each label and width, the most probable interval. A wider "
        "one need not contain the narrower one, so an interval can jump as it grows."
    ),
    Grid(
        Table(
            ["Search", "Rule"],
            [
                ["Point", "Each label's most probable grade."],
                [
                    "Each label alone (BR_nd)",
                    "Each label maximises (1 + β²) × mass / (width + β²).",
                ],
                [
                    "Greedy (GML_nd)",
                    "Start from Point. Widen by one grade the label that gains most. Stop when "
                    "that would not raise F.",
                ],
                [
                    "Optimal",
                    "Start from Point. Each label takes the width with the most mass − price × "
                    "width. Recompute F and the price; repeat until F stops rising.",
                ],
                ["Budget N", "The most mass for exactly N grades in all."],
            ],
        ),
        "rules",
    ),
    Prose(
        "**Ties.** Values that differ only by rounding are equal. Among equals the lower "
        "interval, the narrower width and the earlier label win."
    ),
    Prose(
        "**Against the truth.** a counts the true grades inside an interval, b the other grades "
        "inside, c the true grades outside and d the rest. Recall is a / (a + c), and precision a"
        " / (a + b)."
    ),
    Prose(
        "**Keys.** Space plays and pauses; the arrows and Page Up and Down step. Tab reaches a "
        "label's bars: left and right pick one, up and down move it by 0.01, or by 0.05 with "
        "Shift."
    ),
]
