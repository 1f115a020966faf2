"""What every search shares: the walk, its events, the trace, and running one by name."""
