"""What a view is of: scenario files, links, and the example that one names."""
