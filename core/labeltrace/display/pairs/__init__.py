"""A comparison of two searches as sentences, tables and charts."""
