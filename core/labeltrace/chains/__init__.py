"""Probability trees of classifier chains, the searches on them, and their traces."""
