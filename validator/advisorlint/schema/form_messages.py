"""Wordings for the keywords that judge a value's whole form, such as `oneOf` and `not`."""

from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_value, join_words
from advisorlint.schema.errors import SchemaError


def key_name(schema_error: SchemaError) -> Diagnostic:
    at, pattern = (*schema_error.path, schema_error.value), schema_error.schema.get("pattern")
    written = schema_error.document.as_written(at)[-1]
    help_text = f"it must match {pattern}" if pattern else schema_error.described
    if written != schema_error.value:
        help_text = f"the schema sees it as {format_value(schema_error.value)}, unless the format has free-form or convert-keys = false"
    return Diagnostic(f"{format_value(written)} is not allowed as a key here", DataLocation(at, key=True), help_text)


def _required_by(schema_error: SchemaError, schema: Any) -> list[str]:
    keys = schema.get("required") if isinstance(schema, dict) and isinstance(schema_error.value, dict) else None
    return keys or []


def _spelt(schema_error: SchemaError, keys: list[str]) -> str:
    return join_words(schema_error.document.spelling(schema_error.path, key) for key in keys)


def alternatives(schema_error: SchemaError) -> Diagnostic:
    """Most alternatives for a map differ in the keys that they require."""
    sets = [_required_by(schema_error, branch) for branch in schema_error.limit]
    met = [keys for keys in sets if all(key in schema_error.value for key in keys)]
    names = list(dict.fromkeys(_spelt(schema_error, keys) for keys in met or sets))
    if all(sets) and not met:
        return schema_error.diagnostic(f"needs {join_words(names, 'or')}", "add one of them" if names[1:] else "add it")
    if all(sets) and names[1:] and all(branch.keys() == {"required"} for branch in schema_error.limit):
        return schema_error.diagnostic(f"has {join_words(names)}, and may have only one of them", "keep one")
    return refused(schema_error)


def forbidden(schema_error: SchemaError) -> Diagnostic:
    keys = _required_by(schema_error, schema_error.limit)
    if keys[1:] and len(schema_error.limit) == 1:
        return schema_error.diagnostic(f"cannot have {_spelt(schema_error, keys)} together", "remove one")
    if schema_error.limit == {} or (keys and len(schema_error.limit) == 1):
        at = DataLocation((*schema_error.path, *keys), key=True)
        return schema_error._replace(path=at.path).diagnostic("is not allowed", "remove it")._replace(location=at)
    return refused(schema_error)


def refused(schema_error: SchemaError) -> Diagnostic:
    plain = {
        "multipleOf": f"must be a multiple of {schema_error.limit}",
        "contains": "has no item of the required kind",
        "minContains": f"needs at least {schema_error.limit} items of the required kind",
        "maxContains": f"may have at most {schema_error.limit} items of that kind",
        "anyOf": "fits none of the forms that are allowed",
        "oneOf": "must fit exactly one of the forms that are allowed",
        "false": "is not allowed",
        **dict.fromkeys(["items", "additionalItems", "unevaluatedItems"], "has more items than are allowed"),
    }
    is_nested = isinstance(schema_error.value, dict | list)
    otherwise = "has a form that is not allowed" if is_nested else f"cannot be {format_value(schema_error.value)}"
    return schema_error.diagnostic(plain.get(schema_error.keyword, otherwise), schema_error.described)
