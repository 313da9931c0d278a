"""Messages for the keywords that apply to a value's whole form, such as `oneOf` and `not`."""

from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_value, join_words
from advisorlint.schema.messages.schema_error import SchemaError

_PREDICATES = {
    "multipleOf": "must be a multiple of {}",
    "contains": "has no item of the required kind",
    "minContains": "needs at least {} items of the required kind",
    "maxContains": "may have at most {} items of that kind",
    "anyOf": "fits none of the forms that are allowed",
    "oneOf": "must fit exactly one of the forms that are allowed",
    "false": "is not allowed",
    "items": "has more items than are allowed",
    "additionalItems": "has more items than are allowed",
    "unevaluatedItems": "has more items than are allowed",
}


def invalid_key_name(error: SchemaError) -> Diagnostic:
    """Describe a `propertyNames` error, whose value is the key."""
    path = (*error.path, error.value)
    written = error.document.as_written(path)[-1]
    help_text = error.description
    if written != error.value:
        converted = format_value(error.value)
        help_text = f"the schema sees it as {converted}, unless the format has free-form or convert-keys = false"
    elif "description" not in error.subschema and (pattern := error.subschema.get("pattern")):
        help_text = f"it must match {pattern}"
    return Diagnostic(f"{format_value(written)} is not allowed as a key here", DataLocation(path, key=True), help_text)


def no_single_alternative(error: SchemaError) -> Diagnostic:
    """Describe an `anyOf` or `oneOf` error. Most alternatives for a map differ in the keys that they require."""
    key_sets = [_required_keys(error, branch) for branch in error.expected]
    if not all(key_sets):
        return generic(error)
    present_sets = [keys for keys in key_sets if set(keys) <= error.value.keys()]
    names = list(dict.fromkeys(_join_keys(error, keys) for keys in present_sets or key_sets))
    if not present_sets:
        return error.diagnostic(f"needs {join_words(names, 'or')}", "add one of them" if len(names) > 1 else "add it")
    if len(names) > 1 and all(map(_only_requires_keys, error.expected)):
        return error.diagnostic(f"has {join_words(names)}, and may have only one of them", "keep one")
    return generic(error)


def forbidden(error: SchemaError) -> Diagnostic:
    """Describe a `not` error."""
    keys = _required_keys(error, error.expected)
    forbids_only_keys = bool(keys) and _only_requires_keys(error.expected)
    if forbids_only_keys and len(keys) > 1:
        return error.diagnostic(f"cannot have {_join_keys(error, keys)} together", "remove one")
    if forbids_only_keys or error.expected == {}:
        path = (*error.path, *keys)
        diagnostic = error._replace(path=path).diagnostic("is not allowed", error.reason or "remove it")
        return diagnostic._replace(location=DataLocation(path, key=True))
    return generic(error)


def generic(error: SchemaError) -> Diagnostic:
    """Describe an error of any keyword, with the schema's own description as help."""
    if error.keyword in _PREDICATES:
        predicate = _PREDICATES[error.keyword].format(error.expected)
    elif isinstance(error.value, dict | list):
        predicate = "has a form that is not allowed"
    else:
        predicate = f"cannot be {format_value(error.value)}"
    return error.diagnostic(predicate, error.description)


def _required_keys(error: SchemaError, subschema: Any) -> list[str]:
    if isinstance(subschema, dict) and isinstance(error.value, dict):
        return list(subschema.get("required", ()))
    return []


def _only_requires_keys(subschema: dict[str, Any]) -> bool:
    """Strict validators want a `type` and empty `properties` beside `required`. They add no constraint."""
    return subschema.keys() <= {"required", "type", "properties"} and not any(subschema.get("properties", {}).values())


def _join_keys(error: SchemaError, keys: list[str]) -> str:
    return join_words(error.document.spelling(error.path, key) for key in keys)
