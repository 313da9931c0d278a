"""Keeps an exported schema small: a titled subschema that it repeats is written once, under `definitions`."""

import json
import re
from collections import Counter
from typing import Any

from advisorlint.schema.subschemas import map_subschemas


def with_shared_definitions(schema: dict[str, Any]) -> dict[str, Any]:
    """Return a schema that accepts the same data. Generators make one type of each definition."""
    sharer = _Sharer(schema.get("definitions", {}))
    sharer.count(schema)
    result = sharer.share_inside(schema)
    if sharer.definitions:
        result["definitions"] = result.get("definitions", {}) | sharer.definitions
    return result


def type_name(title: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", title))


def _identity(node: Any) -> str | None:
    """The same for all copies of a titled subschema, and None for any other."""
    if isinstance(node, dict) and isinstance(node.get("title"), str):
        return json.dumps(node, default=str)
    return None


class _Sharer:
    def __init__(self, taken_names: dict[str, Any]) -> None:
        self.definitions: dict[str, Any] = {}
        self._taken_names = set(taken_names)
        self._counts: Counter[str | None] = Counter()
        self._names: dict[str, str] = {}

    def count(self, node: Any) -> None:
        """What lies inside a repeated subschema counts once, as it will be written once."""
        identity = _identity(node)
        self._counts[identity] += 1
        if isinstance(node, dict) and (identity is None or self._counts[identity] == 1):
            for keyword, value in node.items():
                map_subschemas(keyword, value, self.count)

    def share_inside(self, node: dict[str, Any]) -> dict[str, Any]:
        return {keyword: map_subschemas(keyword, value, self._share) for keyword, value in node.items()}

    def _share(self, node: Any) -> Any:
        identity = _identity(node)
        if identity is None or self._counts[identity] == 1:
            return self.share_inside(node) if isinstance(node, dict) else node
        if identity not in self._names:
            name = self._names[identity] = self._new_name(node["title"])
            self.definitions[name] = self.share_inside(node)
        return {"$ref": f"#/definitions/{self._names[identity]}"}

    def _new_name(self, title: str) -> str:
        name = type_name(title) or "Part"
        while name in self._taken_names:
            name += "_"
        self._taken_names.add(name)
        return name
