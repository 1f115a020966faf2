"""A live class's own activities, its record, and what its phones are sent."""
