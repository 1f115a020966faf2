"""What both families of searches share: errors, ties, typed numbers, versioned files."""
