"""Masses, prices and scores as text."""

from labeltrace.base.ties import TOLERANCE


def amount(value: float, places: int = 3) -> str:
    """Format a value with two decimals, or up to `places` where they are needed."""
    whole, _, decimals = f"{value + 1e-12:.{places}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0'):0<2}".replace("-", "−")


def amounts(a: float, b: float, places: int = 3) -> tuple[str, str]:
    """Format two values with enough decimals to tell them apart, unless they tie."""
    while places < 10 and amount(a, places) == amount(b, places) and abs(a - b) > TOLERANCE:
        places += 1
    return amount(a, places), amount(b, places)
