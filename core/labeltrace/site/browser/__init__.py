"""What a site runs in its web worker. Like the screens, it needs NumPy and pydantic alone."""
