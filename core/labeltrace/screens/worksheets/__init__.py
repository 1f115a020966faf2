"""The screen "Homework: make worksheets"."""
