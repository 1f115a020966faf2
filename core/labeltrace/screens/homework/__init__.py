"""The screen "Homework": making worksheets, and marking the answers."""
