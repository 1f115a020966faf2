"""Two searches on the same rows."""
