"""Significance tests over several data sets: the user's own runs, or a paper's table."""

from labeltrace.base.errors import InputError
from labeltrace.display.studies.significance import pair_table, rank_table, significance_verdict
from labeltrace.display.studies.study_words import SCORES, look_in
from labeltrace.experiments.studies.evaluation import HIGHER_IS_BETTER, Result, significance_of
from labeltrace.experiments.studies.published import paper, published_results
from labeltrace.screens.common.controls import Button, Grid, Note, Part, Picks, Row, Select
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import View
from labeltrace.screens.experiments.state import MOST_METHODS, StudyState, one_of, saved_results

_SOURCES = {
    "published-grades": "Lastra et al., on intervals",
    "published-chains": "Mena et al., on chains",
    "own-chains": "My runs on chains",
    "own-grades": "My runs on grades",
}
_USUAL = ("independent", "greedy", "beam:2", "epsilon:0.25", "astar:inf", "iblr", "br", "exact")


def view(state: StudyState, context: Context) -> View:
    own = [
        f"own-{family}"
        for family in ("chains", "grades")
        if len(_names(_own_results(family, context))) > 1
    ]
    source = state.figures if state.figures in _SOURCES else [*own, "published-chains"][0]
    whose, family = source.split("-")
    results = published_results(family) if whose == "published" else _own_results(family, context)
    sidebar: list[Part] = [Select("Figures", "figures", source, _SOURCES)]
    if len(names := _names(results)) < 2:
        too_few = (
            f"A test over data sets needs at least 2, and you have run this experiment on "
            f"{len(names)}. Run it on more, or choose a paper's published figures."
        )
        return View(sidebar, main=[Note(too_few, "alert")])

    titles = {each["method"]: look_in(family, each["method"]).title for each in results}
    scores = {
        name: text
        for name, text in SCORES.items()
        if name in results[0] and name in HIGHER_IS_BETTER
    }
    score = one_of(state.score, scores)
    wanted = _USUAL if state.methods is None else state.methods
    chosen = [method for method in wanted if method in titles]
    sidebar += [
        Select("Score", "score", score, scores),
        Picks("Methods", "methods", chosen, titles, most=MOST_METHODS),
        Note("The more methods are tested, the harder it is to tell any two apart.", "caption"),
    ]
    listed = Note(f"Data sets: {'; '.join(names)}.", name="protocol")
    try:
        tested = significance_of([each for each in results if each["method"] in chosen], score)
    except InputError as error:
        message = str(error) if chosen else "Choose at least 2 methods."
        return View(sidebar, main=[listed, Note(message, "alert")])
    origin = (
        f"Published in {paper(family)['source']}." if whose == "published" else "Your last runs."
    )
    verdict = Note(
        f"{origin} {significance_verdict(tested, titles.__getitem__)}", "strong", "verdict"
    )
    pairs = pair_table(tested, titles.__getitem__)
    tables = Row([Grid(rank_table(tested, titles.__getitem__), "ranks"), Grid(pairs, "pairs")])
    save = Button("Download as CSV", "save_table", [pairs.header, *pairs.rows])
    return View(sidebar, main=[listed, verdict, tables, save])


def _names(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(each["dataset"] for each in results))


def _own_results(family: str, context: Context) -> list[Result]:
    """Return the results of the last run on each data set."""
    last = {
        saved.evaluation.datasets[0]["name"]: saved
        for saved in reversed(saved_results(context))
        if saved.order.experiment == family
    }
    return [result for saved in last.values() for result in saved.evaluation.results]
