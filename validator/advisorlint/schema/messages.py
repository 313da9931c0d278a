"""One wording for each schema keyword that judges a single value."""

import math
import re
from collections.abc import Callable
from datetime import date, time
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.readers.document import Document
from advisorlint.schema import fixes, form_messages, patterns
from advisorlint.schema.errors import SchemaError

_NEGATION = re.compile("(?<![a-z])(?:in|un)", re.IGNORECASE)


def word(schema_error: SchemaError) -> Diagnostic:
    return _WORDINGS.get(schema_error.keyword, form_messages.refused)(schema_error)


def describe_value(value: Any, document: Document) -> str:
    """What a value was read as, in the words of its file's syntax."""
    if isinstance(value, dict | list):
        return _type_name("object" if isinstance(value, dict) else "array", document)
    if isinstance(value, date | time):
        return "a TOML date or time"
    if value is None:
        return "null"
    return f"the {'text' if isinstance(value, str) else 'boolean' if isinstance(value, bool) else 'number'} {format_value(value)}"


def _type_name(name: str, document: Document) -> str:
    table = {"toml": "a table", "json": "an object"}.get(document.notation.syntax, "a map")
    names = {"string": "text", "integer": "a whole number", "boolean": "true or false", "array": "a list"}
    return {**names, "object": table, "number": "a number"}.get(name, name)


def _type(schema_error: SchemaError) -> Diagnostic:
    document, value = schema_error.document, schema_error.value
    types = [schema_error.limit] if isinstance(schema_error.limit, str) else list(schema_error.limit)
    wanted = join_words((_type_name(name, document) for name in types if name != "null" or len(types) == 1), "or")
    if value is None:
        return schema_error.diagnostic("has no value", _filling(schema_error, wanted, "object" in types))
    predicate = f"must be {wanted}, not {describe_value(value, document)}"
    if "string" in types:
        written = document.source[document.span(DataLocation(schema_error.path))]
        matches = [patterns.compiled(pattern).search(written) for pattern in schema_error.shape.said("pattern")]
        if matches and not any(matches) and schema_error.described:
            return schema_error.diagnostic(predicate, f"quotes alone would not do: {schema_error.described}")
        return schema_error.diagnostic(predicate, *fixes.quote_value(document, schema_error.path, value))
    if "boolean" in types:
        return schema_error.diagnostic(predicate, "write true or false, without quotes")
    if "array" in types and isinstance(value, dict) and document.notation.syntax == "toml":
        return schema_error.diagnostic(predicate, f"start each entry with [[{document.name(schema_error.path)}]]")
    if "object" in types and isinstance(value, list) and document.notation.syntax == "toml":
        return schema_error.diagnostic(
            predicate, f"start it with [{document.name(schema_error.path)}], in single brackets"
        )
    if "integer" in types and isinstance(value, float):
        return schema_error.diagnostic(predicate, "round it")
    if "array" in types:
        return schema_error.diagnostic(
            predicate, 'write its items in brackets, with commas between them: ["one", "two"]'
        )
    if {"number", "integer"} & set(types):
        return schema_error.diagnostic(
            predicate, "write it in digits, without quotes" + ", such as 0.5" * ("number" in types)
        )
    return schema_error.diagnostic(predicate, schema_error.described)


def _filling(schema_error: SchemaError, wanted: str, is_map: bool) -> str:
    source, help_text = schema_error.document.source, f"give it {wanted}" + ", with its keys indented below it" * is_map
    if ": #" in source[source.line_at(schema_error.document.span(DataLocation(schema_error.path)).start)]:
        return help_text + "; a text that starts with # needs quotes"
    return (
        f"fill it in: {schema_error.described}"
        if schema_error.shape.said("pattern") and schema_error.described
        else help_text
    )


def _choice(schema_error: SchemaError) -> Diagnostic:
    value = schema_error.value
    choices = schema_error.limit if schema_error.keyword == "enum" else [schema_error.limit]
    names = Names(choice for choice in choices if isinstance(choice, str))
    text = value if isinstance(value, str) else ""
    correction = names.correct_typo(text)
    is_opposite = correction and _NEGATION.sub("", text).casefold() == correction.casefold() != text.casefold()
    fix = (
        fixes.replace_value(schema_error.document, schema_error.path, text, correction)
        if correction and not is_opposite
        else None
    )
    if schema_error.other_types:
        kinds = [_type_name(name, schema_error.document) for name in dict.fromkeys(schema_error.other_types)]
        wanted = join_words([*map(format_value, choices), *kinds], "or", most=50)
        return schema_error.diagnostic(
            f"must be {wanted}, not {describe_value(value, schema_error.document)}", did_you_mean(correction), fix
        )
    if len(choices) == 1:
        return schema_error.diagnostic(
            f"must be {format_value(choices[0])}, not {format_value(value)}", f"write {format_value(choices[0])}", fix
        )
    offered = "the choices are " + ", ".join(one if isinstance(one, str) else format_value(one) for one in choices)
    predicate = "has no value" if value is None else f"cannot be {format_value(value)}"
    return schema_error.diagnostic(predicate, did_you_mean(names.nearest(text), offered), fix)


def _range(schema_error: SchemaError) -> Diagnostic:
    words = {"minimum": "at least", "exclusiveMinimum": "over", "maximum": "at most", "exclusiveMaximum": "under"}
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):  # As in draft-04.
        words[bound] = words[flag] if schema_error.schema.get(flag) is True else words[bound]
    bounds = {key: schema_error.schema[key] for key in words if type(schema_error.schema.get(key)) in (int, float)}
    wanted = join_words(f"{words[key]} {limit}" for key, limit in bounds.items())
    if [words[key] for key in bounds] == ["at least", "at most"]:
        wanted = f"from {bounds['minimum']} to {bounds['maximum']}"
    value = schema_error.value
    written = format_value(value) if isinstance(value, int) or math.isfinite(value) else str(value)
    percent = bounds.get("maximum") == 1 and 10 < value <= 100
    return schema_error.diagnostic(
        f"cannot be {written}", f"write a number {wanted}" + (f"; {value}% is {value / 100:g}" if percent else "")
    )


def _size(schema_error: SchemaError) -> Diagnostic:
    size, limit = len(schema_error.value), schema_error.limit
    noun = {"Length": "character", "Items": "item", "Properties": "key"}[schema_error.keyword[3:]]
    if schema_error.keyword.startswith("max"):
        return schema_error.diagnostic(
            f"has {format_count(size, noun)}; the most is {limit:,}", f"take out {size - limit:,} or more"
        )
    if size == 0 and limit == 1:
        return schema_error.diagnostic("is empty", "fill it in" if noun == "character" else f"add at least one {noun}")
    return schema_error.diagnostic(
        f"has {format_count(size, noun)}; it needs at least {limit:,}", f"add {limit - size:,} or more"
    )


def _pattern(schema_error: SchemaError) -> Diagnostic:
    if not schema_error.value.strip():
        return schema_error.diagnostic("is blank", "fill it in")
    if schema_error.value.endswith("\n"):
        return schema_error.diagnostic("ends in a line break", "write it on the line of its key, with no | or >")
    return schema_error.diagnostic(
        f"cannot be {format_value(schema_error.value)}", schema_error.described or f"it must match {schema_error.limit}"
    )


def _format(schema_error: SchemaError) -> Diagnostic:
    if schema_error.limit == "regex":
        return schema_error.diagnostic(
            "is not a valid regular expression", "mend it, in the syntax of Python's re module"
        )
    examples = {"date": ", as in 2026-04-01", "date-time": ", as in 2026-04-01T10:00:00Z", "time": ", as in 10:00:00Z"}
    return schema_error.diagnostic(
        f"cannot be {format_value(schema_error.value)}",
        f"write a valid {schema_error.limit}{examples.get(schema_error.limit, '')}",
    )


def _repeat(schema_error: SchemaError) -> Diagnostic:
    firsts: dict[str, int] = {}
    again = (at for at, item in enumerate(schema_error.value) if firsts.setdefault(repr(item), at) != at)
    if (at := next(again, None)) is None:
        return schema_error.diagnostic("has the same item twice", "remove one")
    return schema_error.diagnostic(f"has {format_value(schema_error.value[at])} twice", "remove one")._replace(
        location=DataLocation((*schema_error.path, at))
    )


_WORDINGS: dict[str, Callable[[SchemaError], Diagnostic]] = {
    "type": _type,
    "pattern": _pattern,
    "format": _format,
    "uniqueItems": _repeat,
    "propertyNames": form_messages.key_name,
    "not": form_messages.forbidden,
    **dict.fromkeys(["anyOf", "oneOf"], form_messages.alternatives),
    **dict.fromkeys(["enum", "const"], _choice),
    **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], _range),
    **dict.fromkeys(["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"], _size),
}
