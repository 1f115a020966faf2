"""A whole evaluation as text for a terminal, or as LaTeX."""

from labeltrace.display.latex import to_latex
from labeltrace.display.studies.study_words import COSTS, SCORES, heading_line, label_words
from labeltrace.display.studies.tables import draw_table, noise_table, result_table
from labeltrace.display.studies.verdicts import verdict
from labeltrace.display.table import Table, to_text
from labeltrace.experiments.studies.evaluation import Evaluation


def evaluation_text(evaluation: Evaluation) -> str:
    blocks = []
    for dataset in evaluation.datasets:
        own = evaluation.of_dataset(dataset["name"])
        blocks.append("\n".join([heading_line(own), *dataset["notes"]]))
        blocks += [f"{title}\n{to_text(table)}".lstrip() for title, table in _tables(own)]
        blocks += [verdict(own), to_text(draw_table(own)) if own.by_draw else ""]
    return "\n\n".join(filter(None, blocks))


def evaluation_latex(evaluation: Evaluation) -> str:
    tables = []
    for dataset in evaluation.datasets:
        own = evaluation.of_dataset(dataset["name"])
        for title, table in _tables(own) + ([("By draw", draw_table(own))] if own.by_draw else []):
            caption = f"{heading_line(own)} {title}{'.' if title else ''}"
            tables.append(to_latex(table, caption, f"{own.study} {label_words(own)} {title}"))
    return "\n".join(tables)


def _tables(evaluation: Evaluation) -> list[tuple[str, Table]]:
    """Return one data set's main tables, with a title for each if there are several."""
    if evaluation.study == "noise":
        return [(SCORES[cost], noise_table(evaluation, cost)) for cost in COSTS]
    return [("", result_table(evaluation))]
