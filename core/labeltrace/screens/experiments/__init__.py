"""The screen "Experiments"."""
