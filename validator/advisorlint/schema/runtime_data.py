"""Valid data as a program that parses by the schema would hold it."""

from copy import deepcopy
from typing import Any

from advisorlint.schema.shape import Shape


def without_unknown_keys(value: Any, shape: Shape, keep_own: bool = False) -> Any:
    if isinstance(value, list):
        return [without_unknown_keys(item, shape.child(index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    kept = (key for key in value if keep_own or not shape.lists_every_key or shape.knows(key))
    return {key: without_unknown_keys(value[key], shape.child(key)) for key in kept}


def with_defaults(value: Any, shape: Shape) -> Any:
    if isinstance(value, list):
        return [with_defaults(item, shape.child(index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    defaults = {
        key: deepcopy(said[0]) for key in shape.keys if key not in value and (said := shape.child(key).said("default"))
    }
    return {key: with_defaults(child, shape.child(key)) for key, child in value.items()} | defaults
