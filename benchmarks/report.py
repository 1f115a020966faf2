"""Prints measurements beside their targets."""

import os
import platform
from collections.abc import Sequence
from statistics import median


class Report:
    def __init__(self, title: str) -> None:
        self.missed = 0
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"{title} ({machine}, Python {platform.python_version()})")
        print(f"{'':62}{'median':>10}{'worst':>10}{'target':>10}{'ratio':>7}")

    def add(self, name: str, milliseconds: Sequence[float], target: float) -> None:
        middle = median(milliseconds)
        self.missed += middle > target
        figures = "".join(
            f"{value:7.{3 if target < 1 else 1}f} ms"
            for value in (middle, max(milliseconds), target)
        )
        verdict = "  MISSED" if middle > target else ""
        print(f"{name:62}{figures}{middle / target:7.2f}{verdict}", flush=True)

    def add_ratio(self, name: str, ratio: float, target: float) -> None:
        self.missed += ratio > target
        verdict = "  MISSED" if ratio > target else ""
        print(
            f"{name:62}{ratio:8.1f} ×{'':10}{target:8.1f} ×{ratio / target:7.2f}{verdict}",
            flush=True,
        )
