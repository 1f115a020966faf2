"""Finds a model's files in a folder or the hub's cache, and downloads them when asked to."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from labeltrace.base.errors import InputError, quote

ModelName = str | os.PathLike[str]

_WEIGHTS = ("model.safetensors", "model*-of-*.safetensors")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model", "*.spm")
_SETTINGS = (
    "config.json",
    "generation_config.json",
    "model.safetensors.index.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
    "merges.txt",
)
_GENERATIVE = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration", "MTModel")
"""How transformers ends the names of the architectures that write text."""
_SAFE_WEIGHTS = "weights as safetensors (other formats can run code, so they are not read)"
_TIMEOUT_SECONDS = 10


def has_extra() -> bool:
    """Return whether the extra `models` is installed, without importing it."""
    return all(find_spec(package) for package in ("torch", "transformers", "huggingface_hub"))


def check_extra() -> None:
    if not has_extra():
        raise InputError(
            "A language model needs PyTorch and transformers. In labeltrace's folder, run: "
            'pip install ".[models]"'
        )


def model_folder(name: ModelName) -> Path:
    """Return the folder of a model. One that is not on this computer is downloaded first."""
    from tqdm import tqdm

    if folder := local_folder(name):
        return folder
    sizes = download_sizes(str(name))
    total = sum(sizes.values())
    print(f"Downloading {name}: {total / 1e6:,.0f} MB", file=sys.stderr)
    with tqdm(total=total, unit="B", unit_scale=True) as bar:
        return download(str(name), sizes, lambda done: bar.update(done - bar.n))


def local_folder(name: ModelName) -> Path | None:
    """Return the folder of a model that is on this computer, or None. It uses no network."""
    from huggingface_hub import try_to_load_from_cache

    if not isinstance(name, str | os.PathLike) or not str(name).strip():
        raise InputError(f"A language model needs a hub's name or a folder, not {quote(name)}.")
    path = Path(name).expanduser()
    if path.is_dir():
        if lacking := _lacking(path):
            raise InputError(f"The folder {path} is no model: it lacks {lacking}.")
        _check_generative(path / "config.json", name)
        return path
    if not isinstance(name, str) or path.exists() or not _is_hub_name(name):
        raise InputError(f'{name} is neither a folder nor a name like "distilbert/distilgpt2".')
    config = try_to_load_from_cache(name, "config.json")
    if not isinstance(config, str):
        return None
    _check_generative(Path(config), name)
    return None if _lacking(Path(config).parent) else Path(config).parent


def download_sizes(name: str) -> dict[str, int]:
    """Ask the hub for the bytes of each file that a model needs. Its weights come last."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, model_info

    with _hub_errors(name):
        info = model_info(name, files_metadata=True, timeout=_TIMEOUT_SECONDS)
        listed = {file.rfilename: file.size for file in info.siblings or ()}
        if lacking := _lacking_among(list(listed)):
            raise InputError(f"{name} cannot be used: it lacks {lacking}.")
        _check_generative(Path(hf_hub_download(name, "config.json")), name)
        wanted = _matching(list(listed), _SETTINGS + _VOCABULARIES + _WEIGHTS)
        return {  # a mirror of the hub may list no sizes
            file: listed[file] or get_hf_file_metadata(hf_hub_url(name, file)).size or 0
            for file in sorted(wanted, key=lambda file: file.endswith(".safetensors"))
        }


def download(name: str, sizes: dict[str, int], report: Callable[[int], object]) -> Path:
    """Download these files into the hub's cache, report the bytes so far, and return the folder."""
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    finished = 0

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: float = 1) -> None:
            self.n: float = self.n + n
            report(finished + int(self.n))

    with _hub_errors(name):
        for file, size in sizes.items():
            path = hf_hub_download(name, file, tqdm_class=Reporter)
            finished += size
            report(finished)
    return Path(path).parent


@contextmanager
def _hub_errors(name: str) -> Iterator[None]:
    """Turn the hub client's failures into messages."""
    from httpx2 import TransportError
    from huggingface_hub import errors

    unreachable = (TransportError, errors.OfflineModeIsEnabled, errors.LocalEntryNotFoundError)
    try:
        yield
    except errors.GatedRepoError as error:
        raise InputError(
            f"{name} is gated. Accept its terms on Hugging Face, then run: hf auth login"
        ) from error
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        if status in (401, 403, 404):
            raise InputError(
                f"{name} is no folder here, and Hugging Face gives no model of that name "
                f"(HTTP {status}). Check the spelling."
            ) from error
        raise InputError(f"Hugging Face failed to send {name} (HTTP {status}).") from error
    except unreachable as error:
        raise InputError(
            f"{name} is not on this computer, and Hugging Face cannot be reached. "
            "Connect to a network once, or give the folder of a model."
        ) from error
    except OSError as error:
        raise InputError(f"The download of {name} failed: {error}") from error


def _is_hub_name(name: str) -> bool:
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(name)
    except HFValidationError:
        return False
    return True


def _matching(files: list[str], patterns: tuple[str, ...]) -> list[str]:
    return [f for f in files if "/" not in f and any(fnmatch(f, each) for each in patterns)]


def _lacking(folder: Path) -> str:
    """Return what the folder needs to be a whole model, or "" if it is one."""
    files = [path.name for path in folder.iterdir()]
    if lacking := _lacking_among(files):
        return lacking
    if "model.safetensors" in files:
        return ""
    shards = _read_json(folder / "model.safetensors.index.json").get("weight_map", {}).values()
    if not all(str(shard).endswith(".safetensors") for shard in shards):
        return _SAFE_WEIGHTS
    return ", ".join(sorted(set(shards) - set(files)))


def _lacking_among(files: list[str]) -> str:
    if "config.json" not in files:
        return "config.json"
    if {"model.safetensors", "model.safetensors.index.json"}.isdisjoint(files):
        return _SAFE_WEIGHTS
    return "" if _matching(files, _VOCABULARIES) else "a tokenizer"


def _check_generative(config: Path, name: ModelName) -> None:
    architectures = _read_json(config).get("architectures")
    if architectures and not any(str(each).endswith(_GENERATIVE) for each in architectures):
        raise InputError(
            f"{name} does not write text token by token: it is a {architectures[0]}. "
            "Choose a causal or an encoder-decoder language model."
        )


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error
