"""One wording for each schema keyword that judges a single value."""

import math
import re
from collections.abc import Callable
from datetime import date, time
from typing import Any

from advisorlint.base.diagnostics import Fault, Place
from advisorlint.base.similarity import Names
from advisorlint.base.wording import counted, did_you_mean, listed, shown
from advisorlint.readers.document import Document
from advisorlint.schema import fixes as remedies
from advisorlint.schema import form_messages as forms
from advisorlint.schema import patterns
from advisorlint.schema.errors import Breach

_NEGATION = re.compile("(?<![a-z])(?:in|un)", re.IGNORECASE)


def word(breach: Breach) -> Fault:
    return _WORDINGS.get(breach.keyword, forms.refused)(breach)


def kind_of(value: Any, document: Document) -> str:
    """What a value was read as, in the words of its file's syntax."""
    if isinstance(value, dict | list):
        return _type_name("object" if isinstance(value, dict) else "array", document)
    if isinstance(value, date | time):
        return "a TOML date or time"
    if value is None:
        return "null"
    return (
        f"the {'text' if isinstance(value, str) else 'boolean' if isinstance(value, bool) else 'number'} {shown(value)}"
    )


def _type_name(name: str, document: Document) -> str:
    table = {"toml": "a table", "json": "an object"}.get(document.notation.syntax, "a map")
    names = {"string": "text", "integer": "a whole number", "boolean": "true or false", "array": "a list"}
    return {**names, "object": table, "number": "a number"}.get(name, name)


def _type(breach: Breach) -> Fault:
    document, value = breach.document, breach.value
    types = [breach.limit] if isinstance(breach.limit, str) else list(breach.limit)
    wanted = listed((_type_name(name, document) for name in types if name != "null" or len(types) == 1), "or")
    if value is None:
        return breach.fault("has no value", _filling(breach, wanted, "object" in types))
    predicate = f"must be {wanted}, not {kind_of(value, document)}"
    if "string" in types:
        written = document.source[document.span(Place(breach.path))]
        matches = [patterns.compiled(pattern).search(written) for pattern in breach.shape.said("pattern")]
        if matches and not any(matches) and breach.described:
            return breach.fault(predicate, f"quotes alone would not do: {breach.described}")
        return breach.fault(predicate, *remedies.quoting(document, breach.path, value))
    if "boolean" in types:
        return breach.fault(predicate, "write true or false, without quotes")
    if "array" in types and isinstance(value, dict) and document.notation.syntax == "toml":
        return breach.fault(predicate, f"start each entry with [[{document.name(breach.path)}]]")
    if "object" in types and isinstance(value, list) and document.notation.syntax == "toml":
        return breach.fault(predicate, f"start it with [{document.name(breach.path)}], in single brackets")
    if "integer" in types and isinstance(value, float):
        return breach.fault(predicate, "round it")
    if "array" in types:
        return breach.fault(predicate, 'write its items in brackets, with commas between them: ["one", "two"]')
    if {"number", "integer"} & set(types):
        return breach.fault(predicate, "write it in digits, without quotes" + ", such as 0.5" * ("number" in types))
    return breach.fault(predicate, breach.described)


def _filling(breach: Breach, wanted: str, is_map: bool) -> str:
    source, remedy = breach.document.source, f"give it {wanted}" + ", with its keys indented below it" * is_map
    if ": #" in source[source.line_at(breach.document.span(Place(breach.path)).start)]:
        return remedy + "; a text that starts with # needs quotes"
    return f"fill it in: {breach.described}" if breach.shape.said("pattern") and breach.described else remedy


def _choice(breach: Breach) -> Fault:
    value = breach.value
    choices = breach.limit if breach.keyword == "enum" else [breach.limit]
    names = Names(choice for choice in choices if isinstance(choice, str))
    text = value if isinstance(value, str) else ""
    slip = names.near_miss(text)
    is_opposite = slip and _NEGATION.sub("", text).casefold() == slip.casefold() != text.casefold()
    fix = remedies.respell(breach.document, breach.path, text, slip) if slip and not is_opposite else None
    if breach.other_types:
        kinds = [_type_name(name, breach.document) for name in dict.fromkeys(breach.other_types)]
        wanted = listed([*map(shown, choices), *kinds], "or", most=50)
        return breach.fault(f"must be {wanted}, not {kind_of(value, breach.document)}", did_you_mean(slip), fix)
    if len(choices) == 1:
        return breach.fault(f"must be {shown(choices[0])}, not {shown(value)}", f"write {shown(choices[0])}", fix)
    offered = "the choices are " + ", ".join(one if isinstance(one, str) else shown(one) for one in choices)
    predicate = "has no value" if value is None else f"cannot be {shown(value)}"
    return breach.fault(predicate, did_you_mean(names.nearest(text), offered), fix)


def _range(breach: Breach) -> Fault:
    words = {"minimum": "at least", "exclusiveMinimum": "over", "maximum": "at most", "exclusiveMaximum": "under"}
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):  # As in draft-04.
        words[bound] = words[flag] if breach.schema.get(flag) is True else words[bound]
    bounds = {key: breach.schema[key] for key in words if type(breach.schema.get(key)) in (int, float)}
    wanted = listed(f"{words[key]} {limit}" for key, limit in bounds.items())
    if [words[key] for key in bounds] == ["at least", "at most"]:
        wanted = f"from {bounds['minimum']} to {bounds['maximum']}"
    value = breach.value
    written = shown(value) if isinstance(value, int) or math.isfinite(value) else str(value)
    percent = bounds.get("maximum") == 1 and 10 < value <= 100
    return breach.fault(
        f"cannot be {written}", f"write a number {wanted}" + (f"; {value}% is {value / 100:g}" if percent else "")
    )


def _size(breach: Breach) -> Fault:
    size, limit = len(breach.value), breach.limit
    noun = {"Length": "character", "Items": "item", "Properties": "key"}[breach.keyword[3:]]
    if breach.keyword.startswith("max"):
        return breach.fault(f"has {counted(size, noun)}; the most is {limit:,}", f"take out {size - limit:,} or more")
    if size == 0 and limit == 1:
        return breach.fault("is empty", "fill it in" if noun == "character" else f"add at least one {noun}")
    return breach.fault(f"has {counted(size, noun)}; it needs at least {limit:,}", f"add {limit - size:,} or more")


def _pattern(breach: Breach) -> Fault:
    if not breach.value.strip():
        return breach.fault("is blank", "fill it in")
    if breach.value.endswith("\n"):
        return breach.fault("ends in a line break", "write it on the line of its key, with no | or >")
    return breach.fault(f"cannot be {shown(breach.value)}", breach.described or f"it must match {breach.limit}")


def _format(breach: Breach) -> Fault:
    if breach.limit == "regex":
        return breach.fault("is not a valid regular expression", "mend it, in the syntax of Python's re module")
    examples = {"date": ", as in 2026-04-01", "date-time": ", as in 2026-04-01T10:00:00Z", "time": ", as in 10:00:00Z"}
    return breach.fault(
        f"cannot be {shown(breach.value)}", f"write a valid {breach.limit}{examples.get(breach.limit, '')}"
    )


def _repeat(breach: Breach) -> Fault:
    firsts: dict[str, int] = {}
    again = (at for at, item in enumerate(breach.value) if firsts.setdefault(repr(item), at) != at)
    if (at := next(again, None)) is None:
        return breach.fault("has the same item twice", "remove one")
    return breach.fault(f"has {shown(breach.value[at])} twice", "remove one")._replace(at=Place((*breach.path, at)))


_WORDINGS: dict[str, Callable[[Breach], Fault]] = {
    "type": _type,
    "pattern": _pattern,
    "format": _format,
    "uniqueItems": _repeat,
    "propertyNames": forms.key_name,
    "not": forms.forbidden,
    **dict.fromkeys(["anyOf", "oneOf"], forms.alternatives),
    **dict.fromkeys(["enum", "const"], _choice),
    **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], _range),
    **dict.fromkeys(["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"], _size),
}
