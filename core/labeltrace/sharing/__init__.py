"""Saved replays, slides, exports and the notebook."""
