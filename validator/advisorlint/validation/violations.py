"""From a validator's errors, which overlap, to one fault for each thing that is wrong."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from advisorlint.diagnostics import Fault, Place
from advisorlint.documents.document import Document
from advisorlint.phrasing import listed, shorten, shown
from advisorlint.pointers import DataPath
from advisorlint.similarity import Names
from advisorlint.validation import remedies
from advisorlint.validation.keys import unknown_key
from advisorlint.validation.schema import Schema
from advisorlint.validation.shape import Shape
from advisorlint.validation.wording import Breach, word

if TYPE_CHECKING:
    from jsonschema import ValidationError

# When a value fails several keywords, the first of these says the most.
_TELLING = ("required", "enum", "const", "type", "pattern")


class Violation(NamedTuple):
    path: DataPath  # Of the value that is wrong, or that is missing.
    fault: Fault
    origin: int | None  # The identity of the subschema, if a rule that owns it may report this.


def violations(
    document: Document, errors: "Iterable[ValidationError]", shape: Shape, base: DataPath = ()
) -> list[Violation]:
    """`errors` and `shape` are for the value at `base`."""
    every = (breach for error in errors for breach in _breaches(document, error, base))
    # `required` gives an error for each missing key, and one of them tells all.
    breaches = list({(one.path, one.keyword, id(one.schema), id(one.value)): one for one in every}.values())
    breaches.sort(key=lambda one: _TELLING.index(one.keyword) if one.keyword in _TELLING else len(_TELLING))
    found: dict[DataPath, Violation] = {}
    for breach in breaches:
        for violation in _violations(breach, shape.at(breach.path[len(base) :])):
            found.setdefault(violation.path, violation)
    return list(found.values())


def _breaches(document: Document, error: "ValidationError", base: DataPath) -> Iterator[Breach]:
    path, schema = (*base, *error.absolute_path), error.schema if isinstance(error.schema, dict) else {}
    breach = Breach(document, path, error.instance, str(error.validator or "false"), error.validator_value, schema)
    if list(error.absolute_schema_path)[-2:-1] == ["propertyNames"] and isinstance(error.instance, str):
        yield breach._replace(keyword="propertyNames")
    elif not error.context:
        yield breach
    else:
        yield from _likeliest_branch(breach, error, base)


def _likeliest_branch(breach: Breach, error: "ValidationError", base: DataPath) -> Iterator[Breach]:
    """Of some alternatives, an author meant the one that has the value's type and differs from it least."""
    branches: dict[Any, list[Breach]] = {}
    for inner in error.context or ():
        branches.setdefault(inner.relative_schema_path[0], []).extend(_breaches(breach.document, inner, base))
    outright = {
        index: one
        for index, branch in branches.items()
        for one in branch
        if one.path == breach.path and one.keyword in ("type", "enum", "const")
    }
    fitting = sorted((branch for index, branch in branches.items() if index not in outright), key=len)
    if fitting:
        yield from fitting[0] if len(fitting) == 1 or len(fitting[0]) < len(fitting[1]) else [breach]
        return
    limits: dict[str, list[Any]] = {"enum": [], "type": []}
    for one in outright.values():
        several = isinstance(one.limit, list) and one.keyword != "const"
        limits["type" if one.keyword == "type" else "enum"] += one.limit if several else [one.limit]
    keyword = "enum" if limits["enum"] else "type"
    yield breach._replace(keyword=keyword, limit=limits[keyword])


def _violations(breach: Breach, shape: Shape) -> Iterator[Violation]:
    document, path, value, keyword, limit, schema = breach
    if keyword == "required":
        yield from (_missing(breach, key, shape) for key in limit if key not in value)
    elif keyword in ("dependencies", "dependentRequired"):
        needed = (key for cause, keys in limit.items() if cause in value and isinstance(keys, list) for key in keys)
        yield from (_missing(breach, key, shape) for key in needed if key not in value)
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        extra = [key for key in value if not (_lists(schema, key) if keyword[0] == "a" else shape.knows(key))]
        yield from (Violation((*path, key), unknown_key(document, (*path, key), value, shape), None) for key in extra)
        if not extra:
            yield Violation(path, breach.fault("has keys that are not allowed together", breach.described), None)
    elif keyword == "propertyNames":
        fault = Fault(f"{shown(value)} is not allowed as a key here", Place((*path, value), key=True), breach.described)
        yield Violation((*path, value), fault, None)
    else:
        yield Violation(path, word(breach), None if keyword == "type" else id(schema))


def _lists(schema: dict[str, Any], key: str) -> bool:
    return key in schema.get("properties", {}) or any(
        re.search(one, key) for one in schema.get("patternProperties", {})
    )


def _missing(breach: Breach, key: str, shape: Shape) -> Violation:
    document, path = breach.document, breach.path
    spelt = document.spelling(path, key)
    names = Names([spelt])
    for other in breach.value:
        if other not in shape.keys and names.near_miss(written := str(document.as_written((*path, other))[-1])):
            message = f"{document.name(path)} has {shorten(written)} where it needs {spelt}"
            fix = remedies.rename(document, (*path, other), spelt)
            return Violation(
                (*path, other), Fault(message, Place((*path, other), key=True), f"rename it to {spelt}", fix), None
            )
    wanted = shape.child(key)
    choices = listed((one if isinstance(one, str) else shown(one) for one in wanted.choices), "or")
    purpose = wanted.description.partition("\n")[0].partition(". ")[0].rstrip(".")
    remedy = f"add {spelt}" + (f", set to {choices}" if choices else f". {purpose}" if purpose else "")
    fault = Fault(f"{document.name(path)} has no {spelt}", Place(path, key=True), remedy, about=key)
    return Violation((*path, key), fault, id(breach.schema))


def schema_faults(document: Document, schema: Schema, base: DataPath = ()) -> list[Fault]:
    """What a schema finds in the value at `base`."""
    value = document.data
    for step in base:
        value = value[step]
    return [violation.fault for violation in violations(document, schema.errors(value), schema.shape, base)]
