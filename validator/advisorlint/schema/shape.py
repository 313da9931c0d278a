"""What a schema says about one path in the data: its keys, choices, default and description."""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from itertools import accumulate
from typing import Any, NamedTuple

from advisorlint.base.pointers import DataPath
from advisorlint.schema import patterns


class Part(NamedTuple):
    """A subschema, with the resolver for its references."""

    contents: Any
    resolver: Any

    def inner(self, contents: Any) -> "Part":
        identifier = contents.get("$id") if isinstance(contents, dict) else None
        return Part(contents, self.resolver.lookup(identifier).resolver if identifier else self.resolver)

    def target(self) -> "Part":
        resolved = self.resolver.lookup(self.contents["$ref"])
        return Part(resolved.contents, resolved.resolver)


class Shape:
    """The subschemas that may apply to one value, taken together."""

    def __init__(self, roots: list[Part], is_true: Callable[[Part], bool] | None = None) -> None:
        self.roots = roots
        self._children: dict[str | int, Shape] = {}
        self._parts: list[Part] = []
        pending = list(reversed(roots))
        seen = set()
        while pending:
            part = pending.pop()
            if isinstance(part.contents, dict) and id(part.contents) not in seen:
                seen.add(id(part.contents))
                self._parts.append(part)
                pending += reversed(list(_for_same_value(part, is_true)))

    def given(self, is_true: Callable[[Part], bool]) -> "Shape":
        """Return this shape with only the `then` or the `else` of each `if`, as `is_true` decides."""
        return Shape(self.roots, is_true)

    def keyword_values(self, keyword: str) -> list[Any]:
        """Return the values of a keyword, the outermost first."""
        return [part.contents[keyword] for part in self._parts if keyword in part.contents]

    @cached_property
    def keys(self) -> dict[str, None]:
        """The keys under `properties`, as an ordered set."""
        return dict.fromkeys(key for properties in self.keyword_values("properties") for key in properties)

    @property
    def required_keys(self) -> list[str]:
        """The keys that are required whichever branch of a condition or an alternative applies."""
        required: list[str] = []
        pending = list(self.roots)
        for part in pending:
            if isinstance(part.contents, dict):
                required += part.contents.get("required", ())
                pending += [inner for inner in _always_applied(part) if inner not in pending]
        return list(dict.fromkeys(required))

    @cached_property
    def lists_every_key(self) -> bool:
        """Whether any other key is unknown. It is not if the schema has a keyword that validates other keys."""
        validates_others = self.keyword_values("additionalProperties") or self.keyword_values("unevaluatedProperties")
        return bool(self.keys) and not validates_others

    def knows(self, key: str) -> bool:
        return key in self.keys or any(lists_key(part.contents, key) for part in self._parts)

    @property
    def choices(self) -> list[Any]:
        """The values that the schema names, without repeats."""
        values = [value for enum in self.keyword_values("enum") for value in enum]
        values += self.keyword_values("const")
        if "boolean" in self.keyword_values("type"):
            values += [True, False]
        return [value for index, value in enumerate(values) if value not in values[:index]]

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
        child = Shape([part.inner(inner) for part in self._parts for inner in _for_child(part.contents, segment)])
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


def _always_applied(part: Part) -> Iterator[Part]:
    if "$ref" in part.contents:
        yield part.target()
    yield from map(part.inner, part.contents.get("allOf", ()))


def _for_same_value(part: Part, is_true: Callable[[Part], bool] | None) -> Iterator[Part]:
    """Yield the subschemas of `part` that apply to the same value as it does."""
    schema = part.contents
    yield from _always_applied(part)
    for keyword in ("anyOf", "oneOf"):
        yield from map(part.inner, schema.get(keyword, ()))
    for keyword in ("dependencies", "dependentSchemas"):
        yield from map(part.inner, schema.get(keyword, {}).values())
    if "if" in schema:
        branches = ["then", "else"]
        if is_true:
            branches = ["then"] if is_true(part.inner(schema["if"])) else ["else"]
        yield from (part.inner(schema[branch]) for branch in branches if branch in schema)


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
