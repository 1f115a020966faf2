"""How good an answer is, and whether a student's order is right."""
