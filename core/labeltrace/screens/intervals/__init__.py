"""The screen "Grade intervals": edit posteriors, and watch the searches redistribute grades."""
