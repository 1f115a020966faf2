"""The activity "Homework: mark answers", which takes large uploads."""
