"""`--model`, which `predict` and `evaluate` share."""

from __future__ import annotations

from inspect import isclass, isfunction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import listing

if TYPE_CHECKING:
    from labeltrace.experiments.classifier import Classifier

model_option = click.option(
    "--model",
    default="logistic",
    show_default=True,
    metavar="NAME",
    help="The classifier for each label: logistic, boosted, forest, neighbours, or your own "
    "scikit-learn classifier as FILE.py:NAME.",
)


def classifier_named(text: str) -> Classifier | None:
    """Return one of our models, or a file's classifier. In a file, NAME may also be a class or a
    function that makes one without arguments."""
    from labeltrace.chains.searching.own_code import call_user_code
    from labeltrace.cli.own_files import file_and_name, run_file
    from labeltrace.experiments.classifier import classifier_from
    from labeltrace.experiments.models import MODELS

    if not (parts := file_and_name(text, "model", "my_model")):
        if text not in MODELS:
            raise InputError(f"--model is {', '.join(MODELS)} or FILE.py:NAME, not {quote(text)}.")
        return classifier_from(text)
    file, name = parts
    names = run_file(file)
    if name not in names:
        own = [
            each for each, value in names.items() if hasattr(value, "fit") and not isclass(value)
        ]
        advice = f"It has {listing(own)}." if own else f"Add a line such as {name} = GaussianNB()."
        raise InputError(f"{file} has no model {quote(name)}. {advice}")
    model = names[name]
    if isclass(model) or isfunction(model):
        model = call_user_code(name, model)
    if model is None:  # which would pass for the default
        raise InputError(f"{name} in {file} gives None, and not a classifier.")
    return classifier_from(model, f"{Path(file).name}:{name}")
