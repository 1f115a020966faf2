"""Cross-validation of the searches over whole data sets."""
