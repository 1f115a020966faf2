"""The models that this process keeps for an app. They download and load in the background."""

from functools import lru_cache
from threading import Lock, Thread
from typing import Any, Literal, NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.chains.language.language_model import LanguageModel
from labeltrace.chains.language.model_files import download, download_sizes, local_folder
from labeltrace.chains.trees.sequence_tree import SequenceTree


class Status(NamedTuple):
    stage: Literal["absent", "downloading", "loading", "ready", "failed"]
    share: float = 0
    """Of the download."""
    fault: str = ""


_models: dict[str, LanguageModel] = {}
_statuses: dict[str, Status] = {}
_loading = Lock()


def status(location: str) -> Status:
    """Return how far a model has got. One that is on this computer starts to load."""
    if location not in _statuses and local_folder(location):
        prepare(location, may_download=False)
    return _statuses.get(location, Status("absent"))


def prepare(location: str, may_download: bool) -> None:
    """Start to make a model ready, unless that is under way or done."""
    if location not in _statuses or _statuses[location].stage == "failed":
        downloads = may_download and not local_folder(location)
        _statuses[location] = Status("downloading" if downloads else "loading")
        Thread(target=_prepare, args=(location, downloads), daemon=True).start()


def end_tokens(location: str, prompt: str, max_length: int) -> list[int]:
    """Return the tokens that end a sequence, or refuse a prompt that the model cannot take."""
    _tree(location, prompt, max_length)
    return _model(location)._network.end_tokens


def call_tree(location: str, prompt: str, max_length: int, method: str, argument: object) -> Any:
    return getattr(_tree(location, prompt, max_length), method)(argument)


def _prepare(location: str, downloads: bool) -> None:
    try:
        if downloads:
            _download(location)
        _statuses[location] = Status("loading")
        _model(location)
        _statuses[location] = Status("ready")
    except Exception as error:  # or the page would wait for ever
        _statuses[location] = Status("failed", fault=str(error))


def _download(name: str) -> None:
    sizes = download_sizes(name)

    def report(done: int) -> None:
        _statuses[name] = Status("downloading", done / sum(sizes.values()))

    download(name, sizes, report)


def _model(location: str) -> LanguageModel:
    with _loading:
        if location not in _models:
            if not local_folder(location):
                raise InputError(
                    f"{location} is not on this computer. Download it in the app, "
                    f'or with LanguageModel("{location}").'
                )
            _models[location] = LanguageModel(location)
    return _models[location]


@lru_cache(maxsize=4)
def _tree(location: str, prompt: str, max_length: int) -> SequenceTree:
    return _model(location).tree(prompt, max_length)
