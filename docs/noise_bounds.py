"""Sets ĥ∞ beside the counting bound under noise, and rewrites that table and chart of results.md.

python -m docs.noise_bounds
"""

import re
from pathlib import Path

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from benchmarks.noisy_chains import ROWS, noisy_rows, timed
from docs.results import markdown
from labeltrace.chains.batch.answers import Answers
from labeltrace.display.table import Table
from labeltrace.display.trees.searches.catalogue import look_of
from tests.browser.harness import open_browser

LEVELS = {
    **dict.fromkeys(("emotions", "flags", "yeast"), (0, 5, 10, 15, 20, 25)),
    "medical": (0, 6, 12, 18),
    "enron": (0, 4, 7, 10),
    "mediamill-2500": (0, 3, 6, 8),
    "bibtex": (0, 2, 4),
    "corel5k": (0, 1),
}
"""Up to the paper's highest for each. It has none for corel5k."""
METHODS = {"astar:inf": "ĥ∞", "counting:8": "counting bound"}
Runs = dict[tuple[str, int], list[tuple[Answers, float]]]


def table(runs: Runs) -> Table:
    def nodes(answers: Answers) -> str:
        unproved = int((~answers.certified).sum())
        return f"{answers.explored.mean():,.1f}" + (f" † ({unproved})" if unproved else "")

    rows = [
        [
            name,
            f"{percent}%",
            *(nodes(answers) for answers, _ in both),
            *(f"{1000 * seconds / ROWS:,.2f}" for _, seconds in both),
        ]
        for (name, percent), both in runs.items()
    ]
    header = [f"{cost}, {name}" for cost in ("Nodes", "ms") for name in METHODS.values()]
    return Table(["", "Noise", *header], rows)


def draw(runs: Runs, path: Path) -> None:
    chart = make_subplots(2, 4, shared_yaxes="all", subplot_titles=list(LEVELS))
    for place, (name, levels) in enumerate(LEVELS.items()):
        for at, (method, title) in enumerate(METHODS.items()):
            nodes = [runs[name, percent][at][0].explored.mean() for percent in levels]
            line = {"color": look_of(method).colour, "dash": "solid" if at else "dot", "width": 3}
            curve = go.Scatter(x=levels, y=nodes, name=title, line=line, showlegend=not place)
            chart.add_trace(curve, place // 4 + 1, place % 4 + 1)
    chart.update_yaxes(type="log", dtick=1).update_xaxes(ticksuffix="%")
    chart.update_layout(
        title="Nodes explored for one row, against label noise",
        template="plotly_white",
        font_size=15,
    )
    with open_browser() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 620})
        page.set_content(chart.to_html(config={"staticPlot": True}, default_height="600px"))
        page.locator(".js-plotly-plot").screenshot(path=path)


def main() -> None:
    runs: Runs = {}
    for name, levels in LEVELS.items():
        for percent in levels:
            rows = noisy_rows(name, percent)
            runs[name, percent] = [timed(*rows, method) for method in METHODS]
    page, mark = Path(__file__).with_name("reference") / "results.md", "<!--noise bounds-->\n"
    text = re.sub(
        mark + r"(\|.*\n)*",
        lambda _: mark + markdown(table(runs)),
        page.read_text(encoding="utf-8"),
    )
    page.write_text(text, encoding="utf-8")
    draw(runs, Path(__file__).with_name("images") / "noise-bounds.png")


if __name__ == "__main__":
    main()
