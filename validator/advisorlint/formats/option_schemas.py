"""The JSON Schema of a check's options, from its signature and its docstring."""

import re
from collections.abc import Mapping
from inspect import cleandoc
from typing import Any, Literal, get_args, get_origin

from advisorlint.checks.options import OptionType, manifest_key, option_type
from advisorlint.checks.registry import Check

_DEFINED_IN_THE_MANIFEST_SCHEMA = {
    "text": "text",
    "link": "text",
    "pointer": "pointer",
    "part": "part",
    "regex": "regex",
    "scope": "scope",
}
_KEYWORDS_BY_MARK: dict[str, dict[str, Any]] = {
    "non-empty": {"minItems": 1},
    "count": {"minimum": 0},
    "entry": {"type": "object", "additionalProperties": {"type": ["string", "number", "boolean"]}},
}
_JSON_TYPES = {bool: "boolean", int: "integer", str: "string"}
_OPTION_DESCRIPTION = re.compile(r"^    (\w+): (.+(?:\n        .+)*)", re.MULTILINE)


def options_schema(check: Check, manifest_schema_uri: str = "") -> dict[str, Any]:
    """Without a URI, the result is for use inside the manifest schema."""
    defaults = getattr(check.run, "__kwdefaults__", None) or {}
    schema = _table_schema(check.run.__doc__, check.options, defaults, manifest_schema_uri)
    if check.needs_one_of:
        first, *others = map(manifest_key, check.needs_one_of)
        schema["if"] = {"not": {"anyOf": [{"required": [other]} for other in others]}}
        schema["then"] = {"required": [first]}
    return schema


def _table_schema(
    docstring: str | None, annotations: Mapping[str, Any], defaults: Mapping[str, Any], uri: str
) -> dict[str, Any]:
    summary, _, listing = cleandoc(docstring or "").partition("Options:")
    descriptions = dict(_OPTION_DESCRIPTION.findall(listing))
    schema = {**_described(summary), "type": "object"}
    if required := [manifest_key(name) for name in annotations if name not in defaults]:
        schema["required"] = required
    properties = {
        manifest_key(name): _option_schema(option_type(annotation), descriptions.get(name, ""), defaults.get(name), uri)
        for name, annotation in annotations.items()
    }
    return {**schema, "properties": properties, "additionalProperties": False}


def _option_schema(value_type: OptionType, description: str, default: Any, uri: str) -> dict[str, Any]:
    schema = _value_schema(value_type, uri)
    if "$ref" in schema:  # Draft 7 ignores a keyword beside it.
        schema = {"allOf": [schema]}
    if default not in (None, ()):
        schema["default"] = default
    return {**_described(description), **schema}


def _value_schema(value_type: OptionType, uri: str) -> dict[str, Any]:
    schema: dict[str, Any] = {}
    for mark in sorted(value_type.marks):
        if mark in _DEFINED_IN_THE_MANIFEST_SCHEMA:
            return {"$ref": f"{uri}#/definitions/{_DEFINED_IN_THE_MANIFEST_SCHEMA[mark]}"}
        schema |= _KEYWORDS_BY_MARK.get(mark, {})
    base = value_type.base
    if value_type.item:
        return {"type": "array", **schema, "items": _value_schema(value_type.item, uri)}
    if value_type.is_table:
        return _table_schema(base.__doc__, base.__annotations__, vars(base), uri)
    if get_origin(base) is Literal:
        return {"type": "string", "enum": list(get_args(base))}
    if "type" in schema:
        return schema
    if base not in _JSON_TYPES:
        raise TypeError(f"an option cannot be a {base}; checks/options.py has the types that it can be")
    return {"type": _JSON_TYPES[base], **schema}


def _described(text: str) -> dict[str, Any]:
    return {"description": " ".join(text.split())} if text.strip() else {}
