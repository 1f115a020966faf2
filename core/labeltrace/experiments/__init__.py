"""Protocols that train a model and hold rows out."""
