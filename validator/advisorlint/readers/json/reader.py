"""Reads JSON into values. Positions are found only when they are asked for."""

import json
from typing import Any

from advisorlint.base import limits
from advisorlint.base.diagnostics import ReadError
from advisorlint.base.source import Source
from advisorlint.readers.parsed import Parsed, Positions

_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def read_json(source: Source) -> Parsed:
    """Parse a JSON file. A repeated key gets a diagnostic, and its last value counts, as it does in other programs."""
    has_repeated_key = False

    def build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal has_repeated_key
        values = dict(pairs)
        if len(values) < len(pairs):
            has_repeated_key = True
        return values

    try:
        data = json.loads(source.text, object_pairs_hook=build_object, parse_constant=_reject_constant)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        from advisorlint.readers.json.errors import explain

        raise ReadError("syntax", explain(source, error)) from None
    limits.enforce(data)
    if has_repeated_key:
        from advisorlint.readers.json.positions import JsonLocator

        locator = JsonLocator(source)
        return Parsed(data, lambda: locator.positions, locator.repeated_keys)

    def positions() -> Positions:
        from advisorlint.readers.json.positions import JsonLocator

        return JsonLocator(source).positions

    return Parsed(data, positions)


def _reject_constant(name: str) -> None:
    """Python's parser accepts NaN and Infinity, which JSON does not have."""
    raise ValueError(name)


def is_json(data: Any) -> bool:
    """Return False for data with a date, nan, infinity or a lone surrogate in it."""
    try:
        _as_json(data).encode()
    except (TypeError, ValueError):
        return False
    return True
