"""The exercises of the page "Practice"."""
