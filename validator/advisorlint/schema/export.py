"""Make one self-contained schema from a schema of several files, for programs or for editors."""

from functools import partial
from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Notation
from advisorlint.readers.keys import snake
from advisorlint.schema.loading.files import DRAFT_2020
from advisorlint.schema.schema import Schema
from advisorlint.schema.shape import Resolve, Shape
from advisorlint.schema.sharing import with_shared_definitions
from advisorlint.schema.subschemas import map_subschemas

_ANNOTATIONS = {"title", "description", "default", "examples", "$comment"}
_DROPPED = {"$schema", "$id", "$ref", "$anchor", "$defs", "definitions"}
# The meaning of these depends on the keywords beside them, so a schema that has one is not merged with another.
_UNMERGEABLE = {"$ref", "if", "prefixItems", "additionalItems", "contains", "unevaluatedProperties", "unevaluatedItems"}


def for_programs(schema: Schema) -> dict[str, Any]:
    """Export a schema that accepts the same camelCase data."""
    return with_shared_definitions(_inlined(schema))


def _inlined(schema: Schema) -> dict[str, Any]:
    inliner = _Inliner(schema.resolve)
    root = inliner.inline(schema.root, ancestors=())
    exported = {"$schema": schema.dialect or DRAFT_2020, **root}
    if inliner.definitions:
        exported["definitions"] = inliner.definitions
    return exported


def for_editors(schema: Schema, notation: Notation, open_top_level: bool) -> dict[str, Any]:
    """Export a schema with keys as authors write them, which rejects the keys that it does not list."""
    rewriter = _EditorRewriter(notation, open_top_level=open_top_level)
    return with_shared_definitions(rewriter.rewrite(_inlined(schema), path=(), shape=schema.shape))


class _EditorRewriter:
    def __init__(self, notation: Notation, *, open_top_level: bool) -> None:
        self._notation = notation
        self._open_top_level = open_top_level

    def rewrite(self, node: Any, path: DataPath, shape: Shape | None) -> Any:
        """Rewrite the schema for the value at `path`. Without a `shape`, no map in it is closed."""
        if not isinstance(node, dict):
            return node
        result = {keyword: self._rewrite_keyword(keyword, value, path, shape) for keyword, value in node.items()}
        if shape and _lists_all_keys(node, shape) and (path or not self._open_top_level):
            result["additionalProperties"] = False
        return result

    def _rewrite_keyword(self, keyword: str, value: Any, path: DataPath, shape: Shape | None) -> Any:
        if keyword == "properties":
            return {self._spell(key, path): self._rewrite_child(value[key], key, path, shape) for key in value}
        if keyword == "required":
            return [self._spell(key, path) for key in value]
        if keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            return {self._spell(key, path): self._rewrite_dependency(value[key], path) for key in value}
        if keyword == "examples" and isinstance(value, list):
            return [self._respell(example, path) for example in value]
        if keyword == "items" and isinstance(value, dict):
            return self._rewrite_child(value, 0, path, shape)
        # Under `if` or `not`, a schema is only a condition. Closing it would change when the condition is true.
        inner_shape = shape if keyword in ("allOf", "then", "else") else None
        return map_subschemas(keyword, value, partial(self.rewrite, path=path, shape=inner_shape))

    def _rewrite_child(self, node: Any, segment: str | int, path: DataPath, shape: Shape | None) -> Any:
        return self.rewrite(node, (*path, segment), shape.child(segment) if shape else None)

    def _rewrite_dependency(self, dependency: Any, path: DataPath) -> Any:
        if isinstance(dependency, list):
            return [self._spell(key, path) for key in dependency]
        return self.rewrite(dependency, path, shape=None)

    def _respell(self, value: Any, path: DataPath) -> Any:
        """Return a value with its keys as authors write them."""
        if isinstance(value, list):
            return [self._respell(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return {self._spell(key, path): self._respell(child, (*path, key)) for key, child in value.items()}
        return value

    def _spell(self, key: str, path: DataPath) -> str:
        return snake(key) if self._notation.converts(path) else key


def _lists_all_keys(node: dict[str, Any], shape: Shape) -> bool:
    return shape.lists_every_key and shape.keys.keys() <= node.get("properties", {}).keys()


class _Inliner:
    """Replaces each `$ref` with its target. A schema that contains itself goes to `definitions` instead."""

    def __init__(self, resolve: Resolve) -> None:
        self._resolve = resolve
        self.definitions: dict[str, Any] = {}
        self._definition_names: dict[int, str] = {}

    def inline(self, node: Any, ancestors: tuple[int, ...]) -> Any:
        if not isinstance(node, dict):
            return node
        if id(node) in ancestors:
            name = self._definition_names.setdefault(id(node), f"part{len(self._definition_names) + 1}")
            return {"$ref": f"#/definitions/{name}"}
        ancestors = (*ancestors, id(node))
        result = {
            keyword: map_subschemas(keyword, value, partial(self.inline, ancestors=ancestors))
            for keyword, value in node.items()
            if keyword not in _DROPPED
        }
        if "$dynamicRef" in node:  # The export is one resource, and must not name a file of this machine.
            result["$dynamicRef"] = "#" + node["$dynamicRef"].partition("#")[2]
        also_required = result.pop("allOf", [])
        if "$ref" in node:
            also_required.insert(0, self.inline(self._resolve(node["$ref"]), ancestors))
        for subschema in also_required:
            result = _merge(result, subschema)
        if id(node) in self._definition_names:
            self.definitions[self._definition_names[id(node)]] = result
        return result


def _merge(outer: Any, inner: Any) -> Any:
    """Return a schema that requires both. Editors complete one flat object far better than an `allOf`."""
    if not isinstance(outer, dict) or "$ref" in outer or isinstance(inner, bool):
        return {"allOf": [outer, inner]}
    if not _is_mergeable(inner) or not _is_mergeable(outer):
        return _with_all_of(outer, inner) if outer else inner
    result = dict(outer)
    conflicts = {}
    for keyword, inner_value in inner.items():
        outer_value = result.setdefault(keyword, inner_value)
        if outer_value == inner_value or keyword in _ANNOTATIONS:
            continue
        merged_value = _merge_keyword(keyword, outer_value, inner_value)
        if merged_value is None:
            conflicts[keyword] = inner_value
        else:
            result[keyword] = merged_value
    if not conflicts:
        return result
    if "type" in inner:  # Strict validators want a type beside each keyword.
        conflicts = {"type": inner["type"], **conflicts}
    return _with_all_of(result, conflicts)


def _merge_keyword(keyword: str, outer_value: Any, inner_value: Any) -> Any:
    """Return one value of the keyword that requires both, or None if there is none."""
    if keyword == "properties":
        properties = dict(inner_value)
        for key, subschema in outer_value.items():
            properties[key] = _merge(subschema, inner_value[key]) if key in inner_value else subschema
        return properties
    if keyword in ("required", "allOf"):
        return inner_value + [item for item in outer_value if item not in inner_value]
    if keyword.startswith("max"):
        return min(outer_value, inner_value)
    if keyword.startswith("min"):
        return max(outer_value, inner_value)
    return None


def _is_mergeable(schema: dict[str, Any]) -> bool:
    return _UNMERGEABLE.isdisjoint(schema) and schema.get("additionalProperties", True) is True


def _with_all_of(schema: dict[str, Any], addition: Any) -> dict[str, Any]:
    return {**schema, "allOf": [*schema.get("allOf", []), addition]}
