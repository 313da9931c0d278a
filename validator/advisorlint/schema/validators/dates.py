"""TOML's native dates and times, for which JSON Schema has no type."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.schema.shape import Shape

_DATE_FORMATS = ("date", "time", "date-time")


def as_text_where_expected(data: Any, shape: Shape) -> Any:
    """Copy the data, with text in place of each date or time for which the schema has a date or time `format`."""

    def convert(value: date | time, path: DataPath) -> Any:
        if not any(name in _DATE_FORMATS for name in shape.at(path).keyword_values("format")):
            return value
        # The formats require an offset. TOML's local times have none, and other validators accept them too.
        is_local = isinstance(value, datetime | time) and value.tzinfo is None
        return f"{value.isoformat()}Z" if is_local else value.isoformat()

    return _replace_dates(data, (), convert)


def as_null_where_equivalent(data: Any, shape: Shape) -> Any:
    """Copy the data, with null in place of each date or time that fails exactly the keywords that null fails."""

    def convert(value: date | time, path: DataPath) -> Any:
        *outer_shapes, own_shape = shape.along(path)
        allows_null = "null" in own_shape.types or None in own_shape.choices
        is_compared = any(outer.keyword_values("uniqueItems") for outer in outer_shapes)
        return value if allows_null or is_compared else None

    return _replace_dates(data, (), convert)


def _replace_dates(value: Any, path: DataPath, convert: Callable[[date | time, DataPath], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _replace_dates(child, (*path, key), convert) for key, child in value.items()}
    if isinstance(value, list):
        return [_replace_dates(item, (*path, index), convert) for index, item in enumerate(value)]
    return convert(value, path) if isinstance(value, date | time) else value
