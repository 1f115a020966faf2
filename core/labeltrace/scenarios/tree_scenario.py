"""A view of the page "Search trees"."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from labeltrace.base.errors import InputError
from labeltrace.base.names import default_names
from labeltrace.chains.judging.orders import read_order
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.table_tree import TableTree, WrittenOutTree
from labeltrace.chains.trees.tree import Tree
from labeltrace.experiments.models import Model
from labeltrace.scenarios.fields import Count, Paragraph, Place, Record, Title
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.scenarios.words import Words

DEFAULT_METHODS = ("greedy", "beam:2", "epsilon:0.25", "astar:inf")
MAX_LOGISTIC_LABELS = 400
MAX_NOISE_PERCENT = 50
MAX_SEED = 999_999
DEEP_LABELS = range(7, 101)
MAX_DRAWN_POINTS = 600

OnPad = Annotated[int, Field(ge=0, le=100)]
Score = Annotated[float, Field(ge=-1e100, le=1e100)]


class ChainRow(Record):
    """A held-out row, counted from 1, and how the chain was trained."""

    row: Annotated[int, Field(ge=1)]
    first_labels: tuple[str, ...] = ()
    noise_percent: Annotated[int, Field(ge=0, le=MAX_NOISE_PERCENT)] = 0
    model: Model = "logistic"
    alone: bool = False
    """Whether to show what classifiers without a chain say."""


class _Named(Record):
    name: Literal["emotions", "yeast", "digits"]


class SampleRow(ChainRow, _Named):  # in this order of bases, the name is written first
    top_half: bool = False
    drawn: tuple[tuple[tuple[OnPad, OnPad], ...], ...] | None = None
    """The strokes of a digit, which takes the place of the row."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.drawn is not None and self.name != "digits":
            raise InputError('Only the sample "digits" can be "drawn".')
        if sum(max(len(stroke), 1) for stroke in self.drawn or ()) > MAX_DRAWN_POINTS:
            raise InputError("The drawing is too long. Clear it, and start again.")
        return self


class RandomChain(Record):
    n_labels: Annotated[int, Field(ge=DEEP_LABELS[0], le=DEEP_LABELS[-1])]
    uncertainty: Annotated[float, Field(ge=0, le=1)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    noise_percent: Annotated[int, Field(ge=0, le=MAX_NOISE_PERCENT)] | None = None
    """With this it is trained on rare labels, and `uncertainty` plays no part."""


class Logistic(Record):
    """One example under a logistic chain. Label i has the score `scores[i]` and, when on, adds
    `effects[i]` to the scores of the labels after it."""

    scores: Annotated[tuple[Score, ...], Field(min_length=1, max_length=MAX_LOGISTIC_LABELS)]
    effects: tuple[tuple[Score, ...], ...]

    def tree(self, labels: tuple[str, ...] | None) -> LinearTree:
        count = len(self.scores)
        if list(map(len, self.effects)) != list(reversed(range(count))):
            raise InputError(
                '"effects" needs a list for each label, with a number for each later label.'
            )
        if labels is not None and len(labels) != count:
            raise InputError(f"There are {count} scores but {len(labels)} labels.")
        effect = np.zeros((count, count))
        for at, later in enumerate(self.effects):
            effect[at, at + 1 :] = later
        return LinearTree(
            np.array(self.scores), LabelWeights(effect), labels or default_names(count)
        )


class Order(Record):
    """A student's nodes, to be shown beside the search that they were meant to follow."""

    name: Title
    method: str
    nodes: Annotated[str, Field(max_length=20_000)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_method(self.method)
        read_order(self.nodes)
        return self


class TreePlace(Place):
    clock: Literal["nodes", "evaluations"] = "nodes"
    enlarged: Count = 0
    """A panel, counted from 1; 0 for none."""
    miss: Count = 0
    """The panel that is explaining its miss."""
    zoom: Annotated[float, Field(ge=0, le=2.5)] = 1
    all_numbers: bool = False
    one_tree: bool = False
    """All searches are laid over one tree."""


class TreeScenario(TreePlace):
    KIND: ClassVar[str] = "tree"
    PLACE: ClassVar[type[Place]] = TreePlace

    title: Title = ""
    lesson: Paragraph = ""
    remark: Paragraph = ""
    """Follows the verdict."""
    text: Paragraph = ""
    """The example's own words."""
    labels: tuple[str, ...] | None = None
    tree: dict[str, Any] | None = None  # TableTree checks the entries, with better messages
    from_model: bool = False
    """Whether `tree` holds the answers of a model that has no formula for ĥ."""
    logistic: Logistic | None = None
    sample: SampleRow | None = None
    random_chain: RandomChain | None = None
    words: Words | None = None
    truth: tuple[Literal[0, 1], ...] | None = None
    methods: tuple[str, ...] = DEFAULT_METHODS
    max_nodes: Annotated[int, Field(ge=1, le=DEFAULT_MAX_NODES)] = DEFAULT_MAX_NODES
    unfolded: bool = False
    show_evaluations: bool = False
    show_costs: bool = False
    lit: Annotated[tuple[Title, ...], Field(max_length=8)] = ()
    """Nodes to point out, as `read_node` takes them."""
    alone: tuple[Annotated[float, Field(ge=0, le=1)], ...] | None = None
    """Each label's probability under a classifier that sees no other label."""
    order: Order | None = None
    own_search: OwnSearch | None = None

    @cached_property
    def table(self) -> TableTree:
        """Return the typed-in tree, for a scenario with a `tree`."""
        return (WrittenOutTree if self.from_model else TableTree)(self.tree or {}, self.labels)

    @cached_property
    def given_tree(self) -> Tree:
        """Return the tree, for a scenario with a `tree`, a `logistic` or `words`."""
        if self.words:
            return self.words.tree
        return self.logistic.tree(self.labels) if self.logistic else self.table

    @property
    def language_model(self) -> str | None:
        return self.words.model if self.words else None

    @property
    def always_counts_calls(self) -> bool:
        """Return whether the model has no formula for ĥ, so that a bound is paid for in calls."""
        return bool(
            self.words or self.from_model or (self.sample and self.sample.model != "logistic")
        )

    def written(self) -> dict[str, Any]:
        fields = super().written() | {"methods": list(self.methods)}
        return dict(sorted(fields.items(), key=lambda item: item[0] in TreePlace.model_fields))

    @field_validator("methods")
    @classmethod
    def _spell_methods(cls, methods: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(parse_method(method)) for method in methods or DEFAULT_METHODS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        sources = (self.tree, self.logistic, self.sample, self.random_chain, self.words)
        n_given = sum(source is not None for source in sources)
        if n_given == 0:
            raise InputError(
                'The file lacks "tree", or else "words", a "sample" or a "random_chain".'
            )
        if n_given > 1:
            raise InputError(
                'A scenario has only one of "tree", "logistic", "words", "sample" and '
                '"random_chain".'
            )
        if self.words and (self.truth or self.alone or self.order):
            raise InputError('A tree of words has no "truth", "alone" or "order".')
        if self.tree is not None or self.logistic:
            n_labels = self.given_tree.n_labels
            for name, values in (("truth", self.truth), ("alone", self.alone)):
                if values is not None and len(values) != n_labels:
                    raise InputError(
                        f'"{name}" has {len(values)} values, but the tree has {n_labels} labels.'
                    )
        return self


def table_scenario(tree: TableTree, **fields: Any) -> TreeScenario:
    return TreeScenario(tree=tree.to_dict(), labels=tree.labels, **fields)
