"""One schema for the types of loaded data, in the few keywords that a type can express.

Loaded data differs from what an author writes: a key with a default is always there.
"""

import json
from collections.abc import Iterable

from typed_schemas import JsonSchema, for_types

from advisorlint.checks.options import OwnPart, SeparatePart
from advisorlint.formats.format import Format
from advisorlint.schema.sharing import type_name

_TYPE_KEYWORDS = {"type", "enum", "const", "anyOf", "$ref"}


def data_schema(formats: Iterable[Format]) -> JsonSchema:
    """Return a schema with a definition for each titled part of each format."""
    definitions: JsonSchema = {}
    for format in formats:
        schema = for_types(json.loads(format.exported(for_editors=False)))
        waivable = _waivable_keys(format)
        schema["required"] = [key for key in schema.get("required", []) if key not in waivable]
        _Simplifier(schema.get("definitions", {}), definitions).simplify(schema)
    return {"definitions": definitions}


def _waivable_keys(format: Format) -> set[str]:
    """Return the required keys that a file may do without, when another file lists it."""
    parts = format.option_values(SeparatePart)
    for own_part in format.option_values(OwnPart):
        parts.remove(own_part)
    return {key for part in parts for key in part.shape.required_keys}


class _Simplifier:
    def __init__(self, own_definitions: JsonSchema, all_definitions: JsonSchema) -> None:
        self._own_definitions = own_definitions
        self._all_definitions = all_definitions

    def simplify(self, schema: JsonSchema) -> JsonSchema:
        schema = self._target(schema)
        simple = self._without_name(schema)
        if "title" not in schema:
            return simple
        name = type_name(schema["title"])
        if self._all_definitions.setdefault(name, simple) != simple:
            raise ValueError(f"two different schemas have the title {schema['title']}")
        return {"$ref": f"#/definitions/{name}"}

    def _target(self, schema: JsonSchema) -> JsonSchema:
        return self._own_definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def _without_name(self, schema: JsonSchema) -> JsonSchema:
        if "const" in schema or "enum" in schema:
            return {"enum": schema.get("enum") or [schema["const"]]}
        if isinstance(schema.get("type"), list):
            return {"anyOf": [self._of_type(json_type, schema) for json_type in schema["type"]]}
        if "type" in schema:
            return self._of_type(schema["type"], schema)
        if "anyOf" in schema:
            return {"anyOf": list(map(self.simplify, schema["anyOf"]))}
        return self.simplify(schema["allOf"][0]) if len(schema.get("allOf", [])) == 1 else {}

    def _of_type(self, json_type: str, schema: JsonSchema) -> JsonSchema:
        if json_type == "array":
            return {"type": "array", "items": self.simplify(schema.get("items", {}))}
        if json_type != "object":
            return {"type": json_type}
        if "anyOf" in schema and all("title" in variant for variant in schema["anyOf"]):
            return {"anyOf": [self.simplify(_with_shared_keys(variant, schema)) for variant in schema["anyOf"]]}
        if "properties" not in schema:
            values = schema.get("additionalProperties")
            return {"type": "object", "additionalProperties": self.simplify(values if isinstance(values, dict) else {})}
        properties = {key: self._target(value) for key, value in schema["properties"].items()}
        return {
            "type": "object",
            "properties": {key: self.simplify(value) for key, value in properties.items()},
            "required": [
                key for key in properties if key in schema.get("required", []) or "default" in properties[key]
            ],
        }


def _with_shared_keys(variant: JsonSchema, whole: JsonSchema) -> JsonSchema:
    """A `TypedDict` cannot be intersected with another, so each variant lists all of its keys."""
    properties = dict(whole["properties"])
    for key, narrowed in variant.get("properties", {}).items():
        has_type = not _TYPE_KEYWORDS.isdisjoint(properties.get(key, {}))
        if "enum" in narrowed or not has_type:
            properties[key] = narrowed
    return variant | {"properties": properties, "required": whole.get("required", []) + variant.get("required", [])}
