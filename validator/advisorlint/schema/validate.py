"""From a validator's errors, which overlap, to one fault for each thing that is wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Document
from advisorlint.schema.errors import SchemaError
from advisorlint.schema.loading import Schema
from advisorlint.schema.messages import word
from advisorlint.schema.missing_keys import Strays
from advisorlint.schema.shape import Shape
from advisorlint.schema.unknown_keys import unknown_key

if TYPE_CHECKING:
    from jsonschema import ValidationError

# When a value fails several keywords, the first of these says the most.
_TELLING = ("required", "enum", "const", "type", "pattern")
_OF_THE_LIST_ALONE = ("minItems", "maxItems", "uniqueItems")


SCHEMA_KIND = "schema"


class Validation(NamedTuple):
    """The result of applying a schema to a document."""

    diagnostics: list[Diagnostic]
    invalid_paths: frozenset[DataPath]  # Other rules skip these values, so that one mistake gives one finding.


def validate(document: Document, schema: Schema, parts: Sequence[Schema] = ()) -> Validation:
    """Apply a schema to each record of a document.

    `parts` are pieces of the schema that have a rule of their own. A diagnostic's `kind` is the URI of the part that
    it comes from, or else `SCHEMA_KIND`.
    """
    diagnostics = []
    invalid_paths: set[DataPath] = set()
    for base, record in document.records():
        for violation in violations(document, schema.errors(record), schema.shape, base):
            kinds = (part.uris[0] for part in parts if part.subschemas.intersection(violation.origins))
            diagnostics.append(violation.diagnostic._replace(kind=next(kinds, SCHEMA_KIND)))
            invalid_paths.update(violation.spoils)
    return Validation(diagnostics, frozenset(invalid_paths))


class Violation(NamedTuple):
    path: DataPath  # Of the value that is wrong, or that is missing.
    diagnostic: Diagnostic
    origins: tuple[int, ...] = ()  # The identities of the subschemas, if a rule that owns one may report this.
    spoils: Sequence[DataPath] = ()  # What other rules pass over: one fault gives one finding.


def violations(
    document: Document, errors: "Iterable[ValidationError]", shape: Shape, base: DataPath = ()
) -> list[Violation]:
    """`errors` and `shape` are for the value at `base`."""
    every = (schema_error for error in errors for schema_error in _breaches(document, error, shape, base))
    # `required` gives an error for each missing key, and one of them tells all.
    schema_errors = list({(one.path, one.keyword, id(one.schema), id(one.value)): one for one in every}.values())
    schema_errors.sort(key=lambda one: _TELLING.index(one.keyword) if one.keyword in _TELLING else len(_TELLING))
    found: dict[DataPath, Violation] = {}
    strays = Strays(document, shape, base)
    for schema_error in schema_errors:
        for violation in _violations(schema_error, strays):
            first = found.setdefault(violation.path, violation)
            if schema_error.value is None:  # Each part that wants something here has the same complaint.
                found[first.path] = first._replace(origins=first.origins + violation.origins)
    return list(found.values())


def _breaches(document: Document, error: "ValidationError", root: Shape, base: DataPath) -> Iterator[SchemaError]:
    path, schema = (*base, *error.absolute_path), error.schema if isinstance(error.schema, dict) else {}
    keyword, shape = str(error.validator or "false"), root.at(path[len(base) :])
    schema_error = SchemaError(document, path, error.instance, keyword, error.validator_value, schema, shape)
    if list(error.absolute_schema_path)[-2:-1] == ["propertyNames"] and isinstance(error.instance, str):
        yield schema_error._replace(keyword="propertyNames")
    elif not error.context:
        yield schema_error
    else:
        yield from _likeliest_branch(schema_error, error, root, base)


def _likeliest_branch(
    schema_error: SchemaError, error: "ValidationError", root: Shape, base: DataPath
) -> Iterator[SchemaError]:
    """Of some alternatives, an author meant the one that has the value's type and differs from it least."""
    branches: dict[Any, list[SchemaError]] = {}
    for inner in (one for one in error.context or () if one.schema is not False):
        branches.setdefault(inner.relative_schema_path[0], []).extend(
            _breaches(schema_error.document, inner, root, base)
        )
    outright = {
        index: one
        for index, branch in branches.items()
        for one in sorted(branch, key=lambda one: one.keyword != "type")  # A branch's choices say more than its type.
        if one.path == schema_error.path and one.keyword in ("type", "enum", "const")
    }
    fitting = sorted((branch for index, branch in branches.items() if index not in outright), key=len)
    if fitting or not branches:
        is_clear = len(fitting) == 1 or (fitting and len(fitting[0]) < len(fitting[1]))
        yield from fitting[0] if is_clear else [schema_error]
        return
    limits: dict[str, list[Any]] = {"enum": [], "type": []}
    for one in outright.values():
        several = isinstance(one.limit, list) and one.keyword != "const"
        limits["type" if one.keyword == "type" else "enum"] += one.limit if several else [one.limit]
    keyword = "enum" if limits["enum"] else "type"
    yield schema_error._replace(keyword=keyword, limit=limits[keyword], other_types=limits["type"])


def _violations(schema_error: SchemaError, strays: Strays) -> Iterator[Violation]:
    document, path, value, keyword, limit, schema, shape, _ = schema_error
    if keyword in ("required", "dependencies", "dependentRequired"):
        lists = [limit] if keyword == "required" else [keys for cause, keys in limit.items() if cause in value]
        for key in (key for keys in lists if isinstance(keys, list) for key in keys if key not in value):
            diagnostic, explained = strays.explain(path, key, value, shape)
            is_misnamed = diagnostic.location != DataLocation(path, key=True)
            at = explained[0] if is_misnamed else (*path, key)
            yield Violation(at, diagnostic, () if is_misnamed else (id(schema),), [(*path, key), *explained])
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        extra = [(*path, key) for key in value if not (_lists(schema, key) if keyword[0] == "a" else shape.knows(key))]
        yield from (Violation(at, unknown_key(document, at, value, shape), spoils=[at]) for at in extra)
        if not extra:
            yield Violation(
                path, schema_error.diagnostic("has keys that are not allowed together", schema_error.described)
            )
    else:
        # A wrong type is no special rule's business, but a list that was left blank is an empty one.
        origins = (id(schema),) if keyword != "type" or (value is None and limit == "array") else ()
        diagnostic, explained = (
            strays.refill(word(schema_error), path, shape) if value is None else (word(schema_error), [])
        )
        at = diagnostic.location.path if isinstance(diagnostic.location, DataLocation) else path
        yield Violation(at, diagnostic, origins, [] if keyword in _OF_THE_LIST_ALONE else [at, *explained])


def _lists(schema: dict[str, Any], key: str) -> bool:
    return key in schema.get("properties", {}) or any(
        re.search(one, key) for one in schema.get("patternProperties", {})
    )


def schema_diagnostics(document: Document, schema: Schema, base: DataPath = ()) -> list[Diagnostic]:
    """What a schema finds in the value at `base`."""
    errors = schema.errors(document.value(base))
    return [violation.diagnostic for violation in violations(document, errors, schema.shape, base)]
