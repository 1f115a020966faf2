"""Other libraries' probabilistic chains, where they are installed. Each trains its own models."""

from collections.abc import Callable
from importlib import import_module
from statistics import median
from typing import Any

from benchmarks.timing import in_turns
from labeltrace.chains.model.training import logistic


def exhaustive_rivals(X: Any, Y: Any, test: Any) -> None:
    for name, prepare in (("river", _river), ("scikit-multilearn-ng", _multilearn)):
        try:
            job = prepare(X, Y, test)
            print(
                f"    {name}, exhaustive: {median(in_turns({name: job}, rounds=1)[name]):,.0f} ms"
            )
        except ImportError:
            print(f"    {name} is not installed")
        except Exception as error:  # a rival that is out of date must not stop the run
            print(f"    {name} failed: {error!r}")


def _river(X: Any, Y: Any, test: Any) -> Callable[[], object]:
    base = import_module("river.linear_model").LogisticRegression()
    chain = import_module("river.multioutput").ProbabilisticClassifierChain(base)
    for x, y in zip(X.tolist(), Y.tolist(), strict=True):
        chain.learn_one(dict(enumerate(x)), {f"y{at}": bool(value) for at, value in enumerate(y)})
    rows = [dict(enumerate(x)) for x in test.tolist()]
    return lambda: [chain.predict_one(row) for row in rows]


def _multilearn(X: Any, Y: Any, test: Any) -> Callable[[], object]:
    module = import_module("skmultilearn.problem_transform")
    chain = module.ProbabilisticClassifierChain(logistic(1.0))
    chain.fit(X, Y)
    return lambda: chain.predict(test)
