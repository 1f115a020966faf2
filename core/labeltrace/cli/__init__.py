"""The `labeltrace` command."""
