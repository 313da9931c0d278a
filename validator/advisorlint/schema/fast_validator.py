"""Validate with jsonschema-rs, for the bundled draft-07 schemas. The tests compare it with the full validator."""

import json
from collections.abc import Mapping
from typing import Any, NoReturn

import jsonschema_rs

from advisorlint.schema import dates, patterns
from advisorlint.schema.failures import UndecidedError
from advisorlint.schema.shape import Resolve, Shape

_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def make_registry(resources: Mapping[str, Any]) -> jsonschema_rs.Registry:
    return jsonschema_rs.Registry(list(resources.items()), draft=jsonschema_rs.Draft7, retriever=_never_fetch)


class FastValidator:
    """Both methods may raise `UndecidedError`."""

    def __init__(self, root: Any, registry: jsonschema_rs.Registry, resolve: Resolve) -> None:
        self._root = root
        self._resolve = resolve
        self._validator = jsonschema_rs.Draft7Validator(
            root,
            registry=registry,
            retriever=_never_fetch,
            validate_formats=True,
            formats={"regex": patterns.is_valid_in_python},
        )

    def is_valid(self, data: Any) -> bool:
        return self._validator.is_valid(self._to_json_values(data))

    def _to_json_values(self, data: Any) -> Any:
        if _is_json(data):
            return data
        without_dates = dates.as_null_where_equivalent(data, Shape([self._root], self._resolve))
        if not _is_json(without_dates):
            raise UndecidedError
        return without_dates


def _is_json(data: Any) -> bool:
    """jsonschema-rs would take nan for null, and cannot take a date or a lone surrogate."""
    try:
        _as_json(data).encode()
    except (TypeError, ValueError):
        return False
    return True


def _never_fetch(uri: str) -> NoReturn:
    raise LookupError(uri)
