"""The screen "Search trees": several searches of one probability tree, side by side."""
