"""The page "Your data": load a file, check how it was read, and name its labels."""
