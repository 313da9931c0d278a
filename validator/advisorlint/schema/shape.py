"""What a schema says about one place in the data: its keys, choices, default and description."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from typing import Any, NamedTuple

from advisorlint.base.pointers import DataPath


class Part(NamedTuple):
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

    def __init__(self, roots: list[Part], holds: Callable[[Part], bool] | None = None) -> None:
        self._roots = roots
        self._children: dict[str | int, Shape] = {}
        self._parts: list[Part] = []
        waiting, seen = roots[::-1], set()
        while waiting:
            part = waiting.pop()
            if isinstance(part.contents, dict) and id(part.contents) not in seen:
                seen.add(id(part.contents))
                self._parts.append(part)
                waiting += reversed(list(_alongside(part, holds)))

    def given(self, holds: Callable[[Part], bool]) -> "Shape":
        """The same, without the branch of each `if` that is not taken."""
        return Shape(self._roots, holds)

    def said(self, keyword: str) -> list[Any]:
        """The values of a keyword, the outermost first."""
        return [part.contents[keyword] for part in self._parts if keyword in part.contents]

    @cached_property
    def keys(self) -> dict[str, None]:
        return dict.fromkeys(key for properties in self.said("properties") for key in properties)

    @cached_property
    def lists_every_key(self) -> bool:
        """Whether a key that it does not know is news. A schema that speaks of further keys judges them itself."""
        return bool(self.keys) and not self.said("additionalProperties") and not self.said("unevaluatedProperties")

    def knows(self, key: str) -> bool:
        patterns = (pattern for group in self.said("patternProperties") for pattern in group)
        return key in self.keys or any(re.search(pattern, key) for pattern in patterns)

    @property
    def choices(self) -> list[Any]:
        values = [*(value for values in self.said("enum") for value in values), *self.said("const")]
        values += [True, False] * ("boolean" in self.said("type"))
        return [value for index, value in enumerate(values) if value not in values[:index]]

    @property
    def description(self) -> str:
        return next(iter(self.said("description")), "")

    def child(self, step: str | int) -> "Shape":
        if isinstance(step, int):
            step = min(step, self._tuple_length)
        if step not in self._children:
            below = [part.inner(inner) for part in self._parts for inner in _below(part.contents, step)]
            if isinstance(step, str) and step not in self.keys:  # Files choose such keys, so they are not kept.
                return Shape(below)
            self._children[step] = Shape(below)
        return self._children[step]

    @cached_property
    def _tuple_length(self) -> int:
        tuples = [items for items in self.said("prefixItems") + self.said("items") if isinstance(items, list)]
        return max(map(len, tuples), default=0)

    def at(self, path: DataPath) -> "Shape":
        return reduce(Shape.child, path, self)


def _alongside(part: Part, holds: Callable[[Part], bool] | None) -> Iterator[Part]:
    schema = part.contents
    if "$ref" in schema:
        yield part.target()
    for keyword in ("allOf", "anyOf", "oneOf"):
        yield from map(part.inner, schema.get(keyword, ()))
    for keyword in ("dependencies", "dependentSchemas"):
        yield from map(part.inner, schema.get(keyword, {}).values())
    if "if" in schema:
        branches = ("then", "else") if holds is None else ("then" if holds(part.inner(schema["if"])) else "else",)
        yield from (part.inner(schema[branch]) for branch in branches if branch in schema)


def _below(schema: dict[str, Any], step: str | int) -> list[Any]:
    if isinstance(step, int):
        items = schema.get("items")
        first, rest = (
            (items, schema.get("additionalItems"))
            if isinstance(items, list)
            else (schema.get("prefixItems", []), items)
        )
        return [first[step] if step < len(first) else rest]
    named = [schema["properties"][step]] if step in schema.get("properties", {}) else []
    named += [inner for pattern, inner in schema.get("patternProperties", {}).items() if re.search(pattern, step)]
    return named or [schema.get("additionalProperties")]
