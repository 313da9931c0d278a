"""What a schema says about one path in the data: its keys, choices, default and description."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial, reduce
from itertools import accumulate
from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.schema.validators import patterns

Resolve = Callable[[str], Any]  # Returns the subschema at an absolute URI.
Decide = Callable[[Any], bool]  # Returns whether the subschema of an `if` is true.


class Shape:
    """The subschemas that may apply to one value, taken together."""

    def __init__(self, roots: list[Any], resolve: Resolve, is_true: Decide | None = None) -> None:
        self.roots = roots  # The subschemas that name this value. The others are reached from them.
        self._resolve = resolve
        self._children: dict[str | int, Shape] = {}
        self._subschemas = _reachable(roots, partial(_may_apply, resolve=resolve, is_true=is_true))

    def given(self, is_true: Decide) -> "Shape":
        """Return this shape with only the `then` or the `else` of each `if`, as `is_true` decides."""
        return Shape(self.roots, self._resolve, is_true)

    def keyword_values(self, keyword: str) -> list[Any]:
        """Return the values of a keyword, the outermost first."""
        return [subschema[keyword] for subschema in self._subschemas if keyword in subschema]

    @cached_property
    def keys(self) -> dict[str, None]:
        """The keys under `properties`, as an ordered set."""
        return dict.fromkeys(key for properties in self.keyword_values("properties") for key in properties)

    @property
    def required_keys(self) -> list[str]:
        """The keys that are required whichever branch of a condition or an alternative applies."""
        subschemas = _reachable(self.roots, partial(_always_applies, resolve=self._resolve))
        return distinct(key for subschema in subschemas for key in subschema.get("required", ()))

    @cached_property
    def lists_every_key(self) -> bool:
        """Whether any other key is unknown. It is not if the schema has a keyword that validates other keys."""
        validates_others = self.keyword_values("additionalProperties") or self.keyword_values("unevaluatedProperties")
        return bool(self.keys) and not validates_others

    def knows(self, key: str) -> bool:
        return key in self.keys or any(lists_key(subschema, key) for subschema in self._subschemas)

    @property
    def types(self) -> set[str]:
        """The JSON types that the schema names."""
        types: set[str] = set()
        for value in self.keyword_values("type"):
            types.update([value] if isinstance(value, str) else value)
        return types

    @property
    def choices(self) -> list[Any]:
        """The values that the schema names, without repeats."""
        values = [value for enum in self.keyword_values("enum") for value in enum]
        values += self.keyword_values("const")
        if "boolean" in self.keyword_values("type"):
            values += [True, False]
        return distinct(values)

    @property
    def description(self) -> str:
        return next(iter(self.keyword_values("description")), "")

    def at(self, path: DataPath) -> "Shape":
        return reduce(Shape.child, path, self)

    def along(self, path: DataPath) -> "list[Shape]":
        """Return this shape and the shape after each segment of the path."""
        return list(accumulate(path, Shape.child, initial=self))

    def child(self, segment: str | int) -> "Shape":
        if isinstance(segment, int):
            segment = min(segment, self._tuple_length)  # All later items have the same shape.
        if segment in self._children:
            return self._children[segment]
        roots = [inner for subschema in self._subschemas for inner in _for_child(subschema, segment)]
        child = Shape(roots, self._resolve)
        # Files choose the other keys, so a cache of those would grow without limit.
        if isinstance(segment, int) or segment in self.keys:
            self._children[segment] = child
        return child

    @cached_property
    def _tuple_length(self) -> int:
        values = self.keyword_values("prefixItems") + self.keyword_values("items")
        return max((len(items) for items in values if isinstance(items, list)), default=0)


def lists_key(subschema: dict[str, Any], key: str) -> bool:
    """Return whether this subschema's own `properties` or `patternProperties` cover the key."""
    if key in subschema.get("properties", ()):
        return True
    return any(patterns.matches(pattern, key) for pattern in subschema.get("patternProperties", ()))


def includes(outer: Any, inner: Any, resolve: Resolve) -> bool:
    """Return whether one schema applies another to every value, in every dialect."""

    def applied_by(schema: dict[str, Any]) -> Iterator[Any]:
        # Before 2019-09, the keywords beside a `$ref` are ignored.
        return iter([resolve(schema["$ref"])] if "$ref" in schema else schema.get("allOf", ()))

    return any(subschema is inner for subschema in _reachable([outer], applied_by))


def distinct(values: Iterable[Any]) -> list[Any]:
    """Drop the repeats from some values, which need not be hashable."""
    kept: list[Any] = []
    for value in values:
        if value not in kept:
            kept.append(value)
    return kept


def _reachable(roots: list[Any], inner_subschemas: Callable[[Any], Iterator[Any]]) -> list[dict[str, Any]]:
    """Return the roots and every subschema that they lead to, depth first."""
    visited: dict[int, dict[str, Any]] = {}
    pending = list(reversed(roots))
    while pending:
        subschema = pending.pop()
        if isinstance(subschema, dict) and id(subschema) not in visited:
            visited[id(subschema)] = subschema
            pending += reversed(list(inner_subschemas(subschema)))
    return list(visited.values())


def _always_applies(schema: dict[str, Any], resolve: Resolve) -> Iterator[Any]:
    """Yield the subschemas that apply to a value whenever `schema` does."""
    if "$ref" in schema:
        yield resolve(schema["$ref"])
    yield from schema.get("allOf", ())


def _may_apply(schema: dict[str, Any], resolve: Resolve, is_true: Decide | None) -> Iterator[Any]:
    """Yield the subschemas that may apply to the same value as `schema`."""
    yield from _always_applies(schema, resolve)
    for keyword in ("anyOf", "oneOf"):
        yield from schema.get(keyword, ())
    for keyword in ("dependencies", "dependentSchemas"):
        yield from schema.get(keyword, {}).values()
    if "if" not in schema:
        return
    if is_true is None:
        yield from (schema.get("then"), schema.get("else"))
    else:
        yield schema.get("then" if is_true(schema["if"]) else "else")


def _for_child(schema: dict[str, Any], segment: str | int) -> list[Any]:
    """Return the subschemas of `schema` that apply to one key or item."""
    if isinstance(segment, int):
        return [_for_item(schema, segment)]
    subschemas = []
    if segment in schema.get("properties", ()):
        subschemas.append(schema["properties"][segment])
    for pattern, subschema in schema.get("patternProperties", {}).items():
        if patterns.matches(pattern, segment):
            subschemas.append(subschema)
    return subschemas or [schema.get("additionalProperties")]


def _for_item(schema: dict[str, Any], index: int) -> Any:
    if isinstance(schema.get("items"), list):  # Before 2020-12.
        first_items, other_items = schema["items"], schema.get("additionalItems")
    else:
        first_items, other_items = schema.get("prefixItems", []), schema.get("items")
    return first_items[index] if index < len(first_items) else other_items
