"""Worksheets for a roster, and the marking of what comes back."""
