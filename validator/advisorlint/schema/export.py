"""One self-contained schema from a schema of several files: for programs, or for editors."""

from collections.abc import Callable
from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Notation
from advisorlint.readers.keys import snake
from advisorlint.schema.documents import DRAFT_2020, NAMED_SCHEMAS
from advisorlint.schema.loading import Schema
from advisorlint.schema.shape import Part, Shape

_ANNOTATIONS = {"title", "description", "default", "examples", "$comment"}
_APPLICATORS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
}
_DROPPED = {"$id", "$ref", "$anchor", "$defs", "definitions"}
# These mean something only beside their neighbours, so a schema that has one is not merged with another.
_BOUND = {"$ref", "if", "prefixItems", "additionalItems", "contains", "unevaluatedProperties", "unevaluatedItems"}


def for_programs(schema: Schema) -> dict[str, Any]:
    inliner = _Inliner()
    root = inliner.inline(Part(schema.root, schema.registry.resolver()), ())
    definitions = {"definitions": inliner.definitions} if inliner.definitions else {}
    return {"$schema": schema.dialect or DRAFT_2020, **root, **definitions}


def for_editors(schema: Schema, notation: Notation, open_top_level: bool) -> dict[str, Any]:
    """Keys are as authors write them, and a key that the schema does not list is refused."""

    def rewrite(node: Any, path: DataPath, shape: Shape | None) -> Any:
        if not isinstance(node, dict):
            return node
        spell: Callable[[str], str] = snake if notation.converts(path) else str
        result: dict[str, Any] = {}
        for keyword, value in node.items():
            if keyword == "properties":
                result[keyword] = {spell(k): rewrite(v, (*path, k), shape and shape.child(k)) for k, v in value.items()}
            elif keyword == "required":
                result[keyword] = [spell(key) for key in value]
            elif keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
                result[keyword] = {
                    spell(k): list(map(spell, v)) if isinstance(v, list) else rewrite(v, path, None)
                    for k, v in value.items()
                }
            elif keyword == "items" and isinstance(value, dict):
                result[keyword] = rewrite(value, (*path, 0), shape and shape.child(0))
            else:  # Under `if` or `not`, a schema only asks a question. Closing it would change the answer.
                inner = shape if keyword in ("allOf", "then", "else") else None
                result[keyword] = _each(keyword, value, lambda one: rewrite(one, path, inner))  # noqa: B023
        lists_all = shape and shape.lists_every_key and shape.keys.keys() <= node.get("properties", {}).keys()
        return result | {"additionalProperties": False} if lists_all and (path or not open_top_level) else result

    return dict(rewrite(for_programs(schema), (), schema.shape))


def _each(keyword: str, value: Any, change: Callable[[Any], Any]) -> Any:
    """A keyword's value, with `change` applied to each schema in it."""
    if keyword in NAMED_SCHEMAS:
        return {name: change(inner) for name, inner in value.items()}
    if keyword not in _APPLICATORS:
        return value
    return [change(inner) for inner in value] if isinstance(value, list) else change(value)


class _Inliner:
    """A schema that contains itself cannot be written out, so it goes to `definitions`."""

    def __init__(self) -> None:
        self.definitions: dict[str, Any] = {}
        self._names: dict[int, str] = {}

    def inline(self, part: Part, around: tuple[int, ...]) -> Any:
        node = part.contents
        if not isinstance(node, dict):
            return node
        if id(node) in around:
            return {"$ref": f"#/definitions/{self._names.setdefault(id(node), f'part{len(self._names) + 1}')}"}
        around = (*around, id(node))
        result = {
            keyword: _each(keyword, value, lambda inner: self.inline(part.inner(inner), around))
            for keyword, value in node.items()
            if keyword not in _DROPPED
        }
        for other in [*([self.inline(part.target(), around)] if "$ref" in node else []), *result.pop("allOf", [])]:
            result = _merged(result, other)
        if id(node) in self._names:
            self.definitions[self._names[id(node)]] = result
        return result


def _is_bound(schema: Any) -> bool:
    return (
        not isinstance(schema, dict)
        or bool(_BOUND & schema.keys())
        or schema.get("additionalProperties", True) is not True
    )


def _merged(outer: Any, inner: Any) -> Any:
    """A schema that means both. Editors complete one flat object far better than an `allOf`."""
    if not isinstance(outer, dict) or "$ref" in outer or isinstance(inner, bool):
        return {"allOf": [outer, inner]}
    if _is_bound(inner) or _is_bound(outer):
        return outer | {"allOf": [*outer.get("allOf", []), inner]} if outer else inner
    result, rest = dict(outer), {}
    for keyword, value in inner.items():
        mine = result.setdefault(keyword, value)
        if mine == value or keyword in _ANNOTATIONS:
            continue
        if keyword == "properties":
            result[keyword] = value | {
                key: _merged(one, value[key]) if key in value else one for key, one in mine.items()
            }
        elif keyword in ("required", "allOf"):
            result[keyword] = value + [one for one in mine if one not in value]
        elif keyword.startswith(("max", "min")):
            result[keyword] = (min if keyword.startswith("max") else max)(mine, value)
        else:
            rest[keyword] = value
    if rest:  # Strict validators want a type beside each keyword.
        result["allOf"] = [*result.get("allOf", []), {"type": inner["type"], **rest} if "type" in inner else rest]
    return result
