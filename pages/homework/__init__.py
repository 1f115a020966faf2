"""The activities of "Practice" for whoever sets and marks homework."""
