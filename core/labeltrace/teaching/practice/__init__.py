"""Exercises with feedback: be the algorithm, or break it."""
