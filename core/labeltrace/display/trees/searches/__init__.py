"""One file for each tree search, with all that is shown and said of it."""
