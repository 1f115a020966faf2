"""Turns traces into sentences, tables, charts and scenes for the browser player."""
