"""Add values to the enums at some data paths.

One definition may serve several paths, so the subschemas on the way to each enum are copied, and the rest is shared.
Conditions (`if`, `not` and `contains`) stay as they are.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urldefrag

from advisorlint.schema.shape import Resolve, distinct

KeyPath = tuple[str, ...]  # A data path without list indices.

_FOR_SAME_KEY_PATH = ("allOf", "anyOf", "oneOf", "then", "else", "items", "prefixItems", "additionalItems")
_FOR_SAME_KEY_PATH_BY_NAME = ("dependencies", "dependentSchemas")
_NOT_COPIED = ("$id", "id", "$anchor", "$dynamicAnchor", "definitions", "$defs")  # References go to the originals.


class Widener:
    def __init__(self, resolve: Resolve, extra: Mapping[KeyPath, Sequence[Any]], uri_prefix: str) -> None:
        self.resources: dict[str, Any] = {}  # The copied targets of references, by their new URIs.
        self.originals: dict[int, Any] = {}  # What each copy was made from, by the copy's `id()`.
        self.enums: list[list[Any]] = []  # The enums at those paths, as they were.
        self._resolve = resolve
        self._extra = extra
        self._uri_prefix = uri_prefix
        self._new_uris: dict[tuple[str, KeyPath], str] = {}

    def widen(self, subschema: Any, path: KeyPath = ()) -> Any:
        """Return the subschema for the value at `path`, with the extra values in it."""
        if not isinstance(subschema, dict) or not any(target[: len(path)] == path for target in self._extra):
            return subschema
        copy = {
            keyword: self._widen_keyword(keyword, value, path)
            for keyword, value in subschema.items()
            if keyword not in _NOT_COPIED
        }
        self.originals[id(copy)] = subschema
        return copy

    def _widen_keyword(self, keyword: str, value: Any, path: KeyPath) -> Any:
        if keyword == "enum" and path in self._extra:
            self.enums.append(value)
            return distinct([*value, *self._extra[path]])
        if keyword == "$ref":
            return self._widen_target(value, path)
        if keyword == "properties":
            return {key: self.widen(subschema, (*path, key)) for key, subschema in value.items()}
        if keyword in _FOR_SAME_KEY_PATH_BY_NAME:
            return {key: self.widen(subschema, path) for key, subschema in value.items()}
        if keyword not in _FOR_SAME_KEY_PATH:
            return value
        if isinstance(value, list):
            return [self.widen(subschema, path) for subschema in value]
        return self.widen(value, path)

    def _widen_target(self, uri: str, path: KeyPath) -> str:
        """Copy the target of a reference, and return the copy's URI."""
        target = self._resolve(uri)
        if not isinstance(target, dict):
            return uri
        if (uri, path) not in self._new_uris:
            new_uri = self._new_uris[uri, path] = f"{self._uri_prefix}{len(self._new_uris)}"
            copy = self.resources[new_uri] = self.widen(target, path)
            if dialect := self._resolve(urldefrag(uri).url).get("$schema"):
                copy.setdefault("$schema", dialect)
        return self._new_uris[uri, path]
