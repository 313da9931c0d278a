"""Valid data in the form that a program would have after parsing it with the schema."""

import json
from copy import deepcopy
from typing import Any

from advisorlint.schema.shape import Shape


def without_unknown_keys(value: Any, shape: Shape, keep_own: bool = False) -> Any:
    """Drop the keys that the schema does not list. With `keep_own`, the outermost map keeps all of its keys."""
    if isinstance(value, list):
        return [without_unknown_keys(item, shape.child(index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    keeps_all = keep_own or not shape.lists_every_key
    kept_keys = [key for key in value if keeps_all or shape.knows(key)]
    return {key: without_unknown_keys(value[key], shape.child(key)) for key in kept_keys}


def with_defaults(value: Any, shape: Shape) -> Any:
    """Add the default of each key that is absent."""
    if isinstance(value, list):
        return [with_defaults(item, shape.child(index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    result = {key: with_defaults(child, shape.child(key)) for key, child in value.items()}
    for key in shape.keys:
        defaults = shape.child(key).keyword_values("default")
        if defaults and key not in value:
            result[key] = deepcopy(defaults[0])
    return result


def to_json(data: Any, indent: int | None = None) -> str:
    """Dates and times become ISO 8601 text. Raises `ValueError` for nan, inf and a very long integer."""
    return json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False, default=lambda date: date.isoformat())
