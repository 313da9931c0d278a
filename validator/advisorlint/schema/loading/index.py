"""Make the references of a schema absolute, so that each subschema means the same wherever it is used."""

from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache, reduce
from operator import getitem
from typing import Any, NamedTuple
from urllib.parse import urldefrag, urljoin

from advisorlint.base.pointers import DataPath, children
from advisorlint.base.records import Record

NAMED_SCHEMAS = {"properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas"}
LITERALS = {"const", "enum", "default", "examples"}


class Reference(NamedTuple):
    path: DataPath  # Of the `$ref` or `$dynamicRef` keyword.
    written: str
    by_id: str  # Its target by the standard, which resolves it against the nearest `$id`.
    by_location: str  # Its target if the file had no `$id` at the top.


class _Scope(Record):
    id_base: str
    location_base: str
    fragment_base: str  # The resource that `#` stands for.
    dialect: str


class SchemaIndex:
    """The references, identifiers and dialects in one schema file, which need not be a valid schema."""

    def __init__(self, data: Any, uri: str) -> None:
        self.data = data
        self.uri = uri
        self.references: list[Reference] = []
        self.identifiers: dict[DataPath, str] = {}  # The absolute `$id` of each subschema that has one.
        self.dialects: dict[DataPath, str] = {}  # For each subschema that has a `$schema` or inherits one by an `$id`.
        self._with_dependencies: list[DataPath] = []
        self._visit(data, (), _Scope(id_base=uri, location_base=uri, fragment_base=uri, dialect=""))

    def resources(self, targets: Mapping[DataPath, str]) -> dict[str, Any]:
        """Copy the schema with these targets for its references, and return it and its parts by their URIs."""
        contents = deepcopy(self.data)
        for path, target in targets.items():
            _value_at(contents, path[:-1])[path[-1]] = target
        for path, dialect in self.dialects.items():
            _value_at(contents, path)["$schema"] = dialect
        resources = {}
        for path, identifier in self.identifiers.items():
            subschema = resources[identifier] = _value_at(contents, path)
            keyword = _id_keyword(self.dialects.get(path, ""))
            if path:
                subschema[keyword] = identifier
            else:  # Two files may have the same `$id`, and each must keep its own anchors.
                subschema.pop(keyword, None)
        for path in self._with_dependencies:
            subschema = _value_at(contents, path)
            subschema["dependencies"] = _with_key_lists_first(subschema["dependencies"])
        return {**resources, self.uri: contents}

    def _visit(self, node: Any, path: DataPath, scope: _Scope) -> None:
        if isinstance(node, dict):
            scope = self._enter(node, path, scope)
            if isinstance(node.get("dependencies"), dict):
                self._with_dependencies.append(path)
        for key, child in children(node):
            if key in ("$ref", "$dynamicRef") and isinstance(child, str):
                self.references.append(_reference((*path, key), child, scope))
            elif key in NAMED_SCHEMAS:
                for name, subschema in children(child):
                    self._visit(subschema, (*path, key, name), scope)
            elif isinstance(child, dict | list) and key not in LITERALS:
                self._visit(child, (*path, key), scope)

    def _enter(self, subschema: dict[str, Any], path: DataPath, scope: _Scope) -> _Scope:
        if isinstance(subschema.get("$schema"), str):
            scope = scope.replace(dialect=subschema["$schema"])
            self.dialects[path] = scope.dialect
        written = subschema.get(_id_keyword(scope.dialect))
        is_hidden_by_ref = bool(path) and "$ref" in subschema and "/draft-0" in scope.dialect
        if not isinstance(written, str) or not written or written.startswith("#") or is_hidden_by_ref:
            return scope
        # Nothing can be resolved against a URN, so what stays relative goes by the file's location.
        identifier = urldefrag(_join(self.uri, _join(scope.id_base, written))).url
        self.identifiers[path] = identifier
        if scope.dialect:
            self.dialects[path] = scope.dialect
        if not path:
            return scope.replace(id_base=identifier)
        return _Scope(
            id_base=identifier,
            location_base=_join(scope.location_base, written),
            fragment_base=identifier,
            dialect=scope.dialect,
        )


def _reference(path: DataPath, written: str, scope: _Scope) -> Reference:
    if written.startswith("#") or not written:
        target = scope.fragment_base + written
        return Reference(path, written, target, target)
    by_location = _join(scope.location_base, written)
    by_id = _join(scope.location_base, _join(scope.id_base, written))
    return Reference(path, written, by_id, by_location)


@lru_cache(maxsize=256)  # A schema refers to the same few definitions again and again.
def _join(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference)
    except ValueError:  # It is reported with the other references that lead nowhere.
        return "unparsable:"


def _id_keyword(dialect: str) -> str:
    return "id" if "/draft-04/" in dialect else "$id"


def _value_at(data: Any, path: DataPath) -> Any:
    return reduce(getitem, path, data)


def _with_key_lists_first(dependencies: dict[str, Any]) -> dict[str, Any]:
    """If the first dependency is a schema, referencing takes them all for schemas, and fails on a list of keys."""
    return dict(sorted(dependencies.items(), key=lambda entry: not isinstance(entry[1], list)))
