"""Validate with jsonschema-rs, for the bundled draft-07 schemas. The tests compare it with the full validator."""

from collections import deque
from collections.abc import Mapping
from functools import reduce
from operator import getitem, itemgetter
from typing import Any, NamedTuple, NoReturn

import jsonschema_rs

from advisorlint.readers.json.reader import is_json
from advisorlint.schema.shape import Resolve, Shape
from advisorlint.schema.validators import dates, patterns
from advisorlint.schema.validators.failures import Failure, UndecidedError

_ENTER_A_VALUE = {"properties", "patternProperties", "additionalProperties", "items", "additionalItems"}
_HAVE_NAMED_SCHEMAS = {"properties", "patternProperties", "dependencies"}
_NO_VALID_BRANCH = (jsonschema_rs.ValidationErrorKind.AnyOf, jsonschema_rs.ValidationErrorKind.OneOfNotValid)


class _Origin(NamedTuple):
    subschema: dict[str, Any]
    keyword: str
    order: list[int]  # Sorts errors as the full validator finds them, which decides the one that is reported.


class _Positions:
    """Where each key comes in its map. One map may have thousands of errors."""

    def __init__(self) -> None:
        self._by_map_id: dict[int, dict[Any, int]] = {}

    def of(self, container: dict[str, Any] | list[Any], key: str | int) -> int:
        """Raises `KeyError`."""
        if isinstance(container, list):
            return int(key)
        if id(container) not in self._by_map_id:
            self._by_map_id[id(container)] = {name: position for position, name in enumerate(container)}
        return self._by_map_id[id(container)][key]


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

    def failures(self, data: Any) -> list[Failure]:
        json_values = self._to_json_values(data)
        if self._validator.is_valid(json_values):
            return []
        try:
            return self._convert(list(self._validator.iter_errors(json_values)), data)
        except LookupError as error:
            # In its paths, jsonschema-rs turns a key of digits into a number, and leaves out an empty key.
            raise UndecidedError from error

    def _to_json_values(self, data: Any) -> Any:
        """jsonschema-rs would take nan for null, and cannot take a date or a lone surrogate."""
        if is_json(data):
            return data
        without_dates = dates.as_null_where_equivalent(data, Shape([self._root], self._resolve))
        if not is_json(without_dates):
            raise UndecidedError
        return without_dates

    def _convert(self, errors: list[jsonschema_rs.ValidationError], data: Any) -> list[Failure]:
        ordered = []
        positions = _Positions()
        for error in errors:
            subschema, keyword, order = self._origin(error, data, positions)
            path = tuple(error.instance_path)
            failure = Failure(path, reduce(getitem, path, data), keyword, subschema)
            if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.PropertyNames):
                failure = failure._replace(keyword="propertyNames", value=error.kind.error.instance)
            elif isinstance(error.kind, _NO_VALID_BRANCH):
                failure = failure._replace(branches=[self._convert(branch, data) for branch in error.kind.context])
            ordered.append((order, failure))
        return [failure for _, failure in sorted(ordered, key=itemgetter(0))]

    def _origin(self, error: jsonschema_rs.ValidationError, data: Any, positions: _Positions) -> _Origin:
        """Follow an error's path through the schema, to the keyword that failed."""
        if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.FalseSchema):
            raise UndecidedError  # It has no keyword.
        schema_path, data_path = deque(error.evaluation_path), deque(error.instance_path)
        subschema, value = self._root, data
        order = []
        while True:
            keyword = str(schema_path.popleft())
            order.append(positions.of(subschema, "if" if keyword in ("then", "else") else keyword))
            if not schema_path:
                return _Origin(subschema, keyword, order)
            subschema = self._resolve(subschema[keyword]) if keyword == "$ref" else subschema[keyword]
            if keyword in _HAVE_NAMED_SCHEMAS or isinstance(subschema, list):
                name = schema_path.popleft()
                order.append(positions.of(subschema, name))
                subschema = subschema[name]
            if keyword in _ENTER_A_VALUE:
                segment = data_path.popleft()
                order.append(positions.of(value, segment))
                value = value[segment]


def _never_fetch(uri: str) -> NoReturn:
    raise LookupError(uri)
