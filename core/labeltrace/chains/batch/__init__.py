"""Searches of many rows at once, without traces."""
