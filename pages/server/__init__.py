"""What keeps one server fair and bounded for many users."""
