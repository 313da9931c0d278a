"""A quick yes or no from jsonschema-rs. Every finding still comes from jsonschema."""

import json
from collections.abc import Callable
from typing import Any, NoReturn

import jsonschema_rs

from advisorlint.schema import patterns
from advisorlint.schema.documents import SchemaFile

_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def _never_fetch(uri: str) -> NoReturn:
    raise LookupError(uri)


def quick_verdict(root: dict[str, Any], files: dict[str, SchemaFile]) -> Callable[[Any], bool | None]:
    """For draft-07 schemas on which the two are known to agree. The result is None for data that is not JSON."""
    resources = [(uri, file.contents) for uri, file in files.items()]
    registry = jsonschema_rs.Registry(resources, draft=jsonschema_rs.Draft7, retriever=_never_fetch)
    validator = jsonschema_rs.Draft7Validator(
        root, registry=registry, retriever=_never_fetch, validate_formats=True, formats={"regex": patterns.is_valid}
    )

    def is_valid(data: Any) -> bool | None:
        try:
            _as_json(data).encode()  # jsonschema-rs would take nan for null, and cannot hold a lone surrogate.
            return validator.is_valid(data)
        except (TypeError, ValueError):
            return None

    return is_valid
