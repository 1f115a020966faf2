"""A scenario in a link: `?step=3&view=1.…`.

`view` is the format's number, a dot, and the scenario's JSON, compressed and in URL-safe base 64.
It comes last and ends in a checksum, so a link that was cut off or edited is noticed. The place
in the replay stays readable, so that the browser can add it and a lecturer can change it.
"""

import json
import zlib
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Mapping
from urllib.parse import urlencode

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import kind_of, parse_json
from labeltrace.scenarios.fields import FORMAT
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import Scenario, changed, scenario_from

MAX_LINK = 4_000
"""Characters of `view`. Mail programs and proxies break longer links."""
_MAX_UNPACKED = 500_000
_DAMAGED = "The link is cut off or has been edited. Ask for it again, or for a scenario file."


def view_token(scenario: Scenario) -> str | None:
    """Return the scenario as a link's `view`; None if it is too big for a link."""
    fields = {k: v for k, v in scenario.written().items() if k not in scenario.PLACE.model_fields}
    return packed({"kind": scenario.KIND, **fields})


def packed(document: Mapping[str, object]) -> str | None:
    """Return any document with a kind as a link's `view`; None if it is too big for a link."""
    text = json.dumps(document, separators=(",", ":")).encode()
    token = f"{FORMAT}.{urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    return token if len(token) <= MAX_LINK and len(text) <= _MAX_UNPACKED else None


def address_token(scenario: Scenario) -> str | None:
    """Return a `view` for a reload. To fit, a large table drops its outlines and last digits."""
    if (token := view_token(scenario)) or not isinstance(scenario, GradeScenario):
        return token
    rows = tuple(tuple(round(value, 8) for value in row) for row in scenario.table.rows)
    return view_token(scenario.model_copy(update={"posteriors": rows, "before": None}))


def link_query(scenario: Scenario) -> str | None:
    token = view_token(scenario)
    place = {
        name: str(value).lower()
        for name, value in scenario.written().items()
        if name in scenario.PLACE.model_fields
    }
    return token and urlencode({**place, "view": token})


def read_link(parameters: Mapping[str, str]) -> Scenario:
    document = unpacked(parameters.get("view", ""))
    try:
        scenario = scenario_from(document)
    except InputError as error:
        raise InputError(f"The link does not hold a view that can be shown. {error}") from error
    for name in (name for name in scenario.PLACE.model_fields if name in parameters):
        try:
            scenario = changed(scenario, {name: parameters[name]})
        except InputError as error:
            raise InputError(f"The link's {name} cannot be {quote(parameters[name])}.") from error
    return scenario


def unpacked(token: str) -> dict[str, object]:
    if len(token) > MAX_LINK:
        raise InputError(
            f"The link has {len(token):,} characters, and the limit is {MAX_LINK:,}. "
            "Ask for a scenario file."
        )
    # Mail programs take the punctuation after a link for part of it.
    version, _, body = token.rstrip(".,;:!?)]>\"' ").partition(".")
    if version.isascii() and version.isdigit() and body and int(version) > FORMAT:
        raise InputError(
            f"The link has format {quote(int(version))}, and this labeltrace reads up to format "
            f"{FORMAT}. Open it with a newer labeltrace."
        )
    unpacker = zlib.decompressobj()
    try:
        packed_bytes = b64decode(body + "=" * (-len(body) % 4), b"-_", validate=True)
        text = unpacker.decompress(packed_bytes, _MAX_UNPACKED + 1)
        whole = unpacker.eof and not unpacker.unused_data
        document = parse_json(text) if whole and version == str(FORMAT) else None
    except (ValueError, zlib.error) as error:
        raise InputError(_DAMAGED) from error
    if len(text) > _MAX_UNPACKED:
        raise InputError("The link holds far more than a view. Ask for a scenario file.")
    if not isinstance(document, dict) or not kind_of(document):
        raise InputError(_DAMAGED)
    return {**document, "format": FORMAT}
