"""A table of posteriors with the names of its labels and grades, and its text form."""

import csv
import io
from dataclasses import dataclass


@dataclass(frozen=True)
class GradeTable:
    labels: tuple[str, ...]
    grades: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]

    def to_text(self) -> str:
        """Return text that `reading.read_table` reads back, to six digits."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(["label", *self.grades])
        for label, row in zip(self.labels, self.rows, strict=True):
            writer.writerow([label, *(f"{value:.6g}" for value in row)])
        return text.getvalue()
