"""How good intervals are, and whether a student's move is right."""
