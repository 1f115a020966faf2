"""The parts of the page \"Your data\", and what the other pages take from it."""
