"""Saved replays, pictures, exports and the notebook."""
