"""Which keywords of a schema hold other schemas."""

from collections.abc import Callable
from typing import Any

from advisorlint.schema.loading.index import NAMED_SCHEMAS

_APPLICATORS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
}


def map_subschemas(keyword: str, value: Any, change: Callable[[Any], Any]) -> Any:
    """Return a keyword's value, with `change` applied to each schema in it."""
    if keyword in NAMED_SCHEMAS:
        return {name: change(subschema) for name, subschema in value.items()}
    if keyword not in _APPLICATORS:
        return value
    if isinstance(value, list):
        return [change(subschema) for subschema in value]
    return change(value)
