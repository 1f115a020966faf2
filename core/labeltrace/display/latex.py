"""A table as LaTeX, for a document that has the packages booktabs and graphicx."""

import re
import textwrap

from labeltrace.display.table import Table

_COMMANDS = str.maketrans(
    {
        **{char: "\\" + char for char in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": "$<$", ">": "$>$", "|": "$|$", "“": "``", "”": "''", "–": "--", "†": r"\dag{}"},
        **{"ε": r"$\varepsilon$", "β": r"$\beta$", "µ": r"$\mu$", "ĥ": r"$\hat{h}$"},
        **{"∞": r"$\infty$", "×": r"$\times$", "−": "$-$", "₁": r"\textsubscript{1}"},
        **{char: rf"\textsuperscript{{{digit}}}" for digit, char in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    }
)
_HEADING_WIDTH = 9
_PACKAGES = "% Needs \\usepackage{booktabs,graphicx}\n"
_NO_WIDER_THAN_THE_TEXT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def to_latex(table: Table, caption: str, label: str) -> str:
    """Return a `table` environment, with the table's note below it. The words of `label` make the
    name for `\\ref`."""
    import pandas as pd  # slow to import

    frame = pd.DataFrame(
        [list(map(_escaped, row)) for row in table.rows],
        columns=[_escaped(table.header[0]), *map(_heading, table.header[1:])],
    )
    text: str = frame.to_latex(
        index=False,
        column_format="l" + "r" * (len(table.header) - 1),
        caption=_escaped(caption),
        label="tab:" + "-".join(re.findall(r"[a-z0-9]+", label.lower())),
    )
    start, end = r"\begin{tabular}", r"\end{tabular}"
    text = text.replace(
        start, f"\\smallskip\\centering\\small\n{_NO_WIDER_THAN_THE_TEXT}{{%\n{start}"
    )
    note = rf"\par\smallskip\footnotesize\raggedright {_escaped(table.note)}"
    return _PACKAGES + text.replace(end, f"{end}}}\n{note}")


def _heading(text: str) -> str:
    """Return a column's heading, in several lines if it would make the column wide."""
    lines = list(map(_escaped, textwrap.wrap(text, _HEADING_WIDTH, break_long_words=False)))
    return "\\shortstack[r]{" + r"\\".join(lines) + "}" if len(lines) > 1 else _escaped(text)


def _escaped(text: str) -> str:
    plain = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    # At the start of a row, these would belong to the line break before it.
    return re.sub(r"^([*\[])", r"{\1}", plain.translate(_COMMANDS))
