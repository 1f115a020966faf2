"""The interval searches, with and without traces."""
