"""The short code with which phones join a live class."""

import hashlib

LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None that is easily taken for another."""
LENGTH = 6


def code_of(secret: str) -> str:
    """Return a class's code. It follows from the lecturer's secret, so it outlasts a restart."""
    digest = hashlib.sha256(secret.encode()).digest()
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:LENGTH])


def is_code(text: str) -> bool:
    return len(text) == LENGTH and set(text.upper()) <= set(LETTERS)
