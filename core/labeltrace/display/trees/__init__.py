"""Tree searches as sentences, tables, charts and a scene for the player."""
