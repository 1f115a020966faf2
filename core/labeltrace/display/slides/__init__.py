"""One tree or board as a drawing of its own, made without a browser."""
