"""Carries requests to the screens and their views back, and draws the little that is left."""
