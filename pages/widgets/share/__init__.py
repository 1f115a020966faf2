"""The share menu, and the opening of links and scenarios."""
