"""Draws a scene as a still picture in SVG, without a browser. `picture.py` is the entry."""
