"""A message for each schema keyword that applies to a single value."""

import math
import re
from collections.abc import Callable
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.schema import fixes
from advisorlint.schema.messages import forms
from advisorlint.schema.messages.schema_error import SchemaError
from advisorlint.schema.messages.type_names import describe_value, type_name
from advisorlint.schema.validators import patterns
from advisorlint.schema.validators.equality import first_repeat

_NEGATING_PREFIX = lazy_regex("(?<![a-z])(?:in|un)", re.IGNORECASE)
_BOUND_NAMES = {"minimum": "at least", "exclusiveMinimum": "over", "maximum": "at most", "exclusiveMaximum": "under"}
_DRAFT_4_FLAGS = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
_SIZE_UNITS = {"Length": "character", "Items": "item", "Properties": "key"}
_FORMAT_EXAMPLES = {"date": "2026-04-01", "date-time": "2026-04-01T10:00:00Z", "time": "10:00:00Z"}


def describe_error(error: SchemaError) -> Diagnostic:
    describe = _BY_KEYWORD.get(error.keyword, forms.generic)
    return describe(error)


def format_choice(choice: Any) -> str:
    """Write one value of an enum, with no quotes around text."""
    return choice if isinstance(choice, str) else format_value(choice)


def _wrong_type(error: SchemaError) -> Diagnostic:
    types = [error.expected] if isinstance(error.expected, str) else list(error.expected)
    names = [type_name(name, error.document) for name in types if name != "null" or len(types) == 1]
    wanted = join_words(names, "or")
    if error.value is None:
        return error.diagnostic("has no value", _help_for_null(error, wanted, types))
    predicate = f"must be {wanted}, not {describe_value(error.value, error.document)}"
    if "string" in types:
        return error.diagnostic(predicate, *_advice_for_text(error))
    if "boolean" in types:
        return error.diagnostic(predicate, *fixes.write_boolean(error.document, error.path, error.value))
    return error.diagnostic(predicate, _help_for_type(error, types))


def _help_for_null(error: SchemaError, wanted: str, types: list[str]) -> str:
    help_text = f"give it {wanted}"
    if "object" in types:
        help_text += ", with its keys indented below it"
    source = error.document.source
    line = source.line_at(error.document.span(DataLocation(error.path)).start)
    if ": #" in source[line]:
        return f"{help_text}; a text that starts with # needs quotes"
    if error.shape.keyword_values("pattern") and error.description:
        return f"fill it in: {error.description}"
    return help_text


def _advice_for_text(error: SchemaError) -> fixes.Advice:
    document = error.document
    written = document.source[document.span(DataLocation(error.path))]
    matches = [patterns.matches(pattern, written) for pattern in error.shape.keyword_values("pattern")]
    if matches and not any(matches) and error.description:
        return fixes.Advice(f"quotes alone would not do: {error.description}")
    return fixes.quote_value(document, error.path, error.value, error.outer_shapes)


def _help_for_type(error: SchemaError, types: list[str]) -> str | None:
    is_toml = error.document.notation.syntax == "toml"
    if "array" in types and is_toml and isinstance(error.value, dict):
        return f"start each entry with [[{error.document.name(error.path)}]]"
    if "object" in types and is_toml and isinstance(error.value, list) and dict in map(type, error.value):
        return f"start it with [{error.document.name(error.path)}], in single brackets"
    if "integer" in types and isinstance(error.value, float):
        return "round it"
    if "array" in types:
        return 'write its items in brackets, with commas between them: ["one", "two"]'
    if "number" in types:
        return "write it in digits, without quotes, such as 0.5"
    if "integer" in types:
        return "write it in digits, without quotes"
    return error.description


def _wrong_choice(error: SchemaError) -> Diagnostic:
    choices = error.expected if error.keyword == "enum" else [error.expected]
    names = Names(choice for choice in choices if isinstance(choice, str))
    text = error.value if isinstance(error.value, str) else ""
    correction = names.correct_typo(text)
    fix = _fix_for_choice(error, correction) if correction else None
    if error.other_types:
        type_names = [type_name(name, error.document) for name in dict.fromkeys(error.other_types)]
        wanted = join_words([*map(format_value, choices), *type_names], "or", most=50)
        predicate = f"must be {wanted}, not {describe_value(error.value, error.document)}"
        return error.diagnostic(predicate, did_you_mean(correction), fix)
    if len(choices) == 1:
        wanted = format_value(choices[0])
        return error.diagnostic(
            f"must be {wanted}, not {format_value(error.value)}", error.reason or f"write {wanted}", fix
        )
    predicate = "has no value" if error.value is None else f"cannot be {format_value(error.value)}"
    help_text = "the choices are " + ", ".join(map(format_choice, choices))
    diagnostic = error.diagnostic(predicate, did_you_mean(names.nearest(text), help_text), fix)
    return diagnostic._replace(rejected_choice=text) if text.strip() and not correction else diagnostic


def _fix_for_choice(error: SchemaError, correction: str) -> Fix | None:
    # "informal" is two letters from "formal", and means the opposite.
    without_negation = _NEGATING_PREFIX.sub("", error.value)
    if without_negation != error.value and without_negation.casefold() == correction.casefold():
        return None
    return fixes.replace_value(error.document, error.path, error.value, correction)


def _out_of_range(error: SchemaError) -> Diagnostic:
    value = error.value
    help_text = f"write a number {_describe_range(error.subschema)}"
    if error.subschema.get("maximum") == 1 and 10 < value <= 100:
        help_text += f"; {value}% is {value / 100:g}"
    written = format_value(value) if isinstance(value, int) or math.isfinite(value) else str(value)
    return error.diagnostic(f"cannot be {written}", help_text)


def _describe_range(subschema: dict[str, Any]) -> str:
    bounds = {}
    for keyword in _BOUND_NAMES:
        if type(subschema.get(keyword)) not in (int, float):
            continue
        exclusive = _DRAFT_4_FLAGS.get(keyword, keyword)
        bounds[exclusive if subschema.get(exclusive) is True else keyword] = subschema[keyword]
    if bounds.keys() == {"minimum", "maximum"}:
        return f"from {bounds['minimum']} to {bounds['maximum']}"
    return "that is " + join_words(f"{_BOUND_NAMES[keyword]} {limit}" for keyword, limit in bounds.items())


def _wrong_size(error: SchemaError) -> Diagnostic:
    size, limit = len(error.value), error.expected
    unit = _SIZE_UNITS[error.keyword.removeprefix("min").removeprefix("max")]
    actual = format_count(size, unit)
    if error.keyword.startswith("max"):
        return error.diagnostic(f"has {actual}; the most is {limit:,}", f"take out {size - limit:,} or more")
    if size == 0 and limit == 1:
        return error.diagnostic("is empty", "fill it in" if unit == "character" else f"add at least one {unit}")
    return error.diagnostic(f"has {actual}; it needs at least {limit:,}", f"add {limit - size:,} or more")


def _pattern_mismatch(error: SchemaError) -> Diagnostic:
    if not error.value.strip():
        return error.diagnostic("is blank", "fill it in")
    if error.value.endswith("\n"):
        return error.diagnostic("ends in a line break", "write it on the line of its key, with no | or >")
    help_text = error.description or f"it must match {error.expected}"
    return error.diagnostic(f"cannot be {format_value(error.value)}", help_text)


def _wrong_format(error: SchemaError) -> Diagnostic:
    if error.expected == "regex":
        return error.diagnostic("is not a valid regular expression", "correct it, in the syntax of Python's re module")
    help_text = f"write a valid {error.expected}"
    if error.expected in _FORMAT_EXAMPLES:
        help_text += f", as in {_FORMAT_EXAMPLES[error.expected]}"
    return error.diagnostic(f"cannot be {format_value(error.value)}", help_text)


def _repeated_item(error: SchemaError) -> Diagnostic:
    index = first_repeat(error.value)
    if index is None:  # jsonschema-rs was given each date as null.
        return error.diagnostic("has the same item twice", "remove one")
    diagnostic = error.diagnostic(f"has {format_value(error.value[index])} twice", "remove one")
    return diagnostic._replace(location=DataLocation((*error.path, index)))


_BY_KEYWORD: dict[str, Callable[[SchemaError], Diagnostic]] = {
    "type": _wrong_type,
    "pattern": _pattern_mismatch,
    "format": _wrong_format,
    "uniqueItems": _repeated_item,
    "propertyNames": forms.invalid_key_name,
    "not": forms.forbidden,
    **dict.fromkeys(["anyOf", "oneOf"], forms.no_single_alternative),
    **dict.fromkeys(["enum", "const"], _wrong_choice),
    **dict.fromkeys(_BOUND_NAMES, _out_of_range),
    **dict.fromkeys(["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"], _wrong_size),
}
