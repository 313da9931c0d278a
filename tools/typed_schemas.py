"""The schemas in schemas/typed/, for generators of types, which ignore `if`.

Where the value of an enum decides which other keys a map has, the conditions become an `anyOf`. Generators turn that
into a union, which the enum narrows. The result accepts the same data.
"""

from typing import Any

JsonSchema = dict[str, Any]


def for_types(schema: JsonSchema) -> JsonSchema:
    """Rewrite a self-contained schema."""
    result = dict(schema)
    if "properties" in schema:
        result["properties"] = {key: for_types(subschema) for key, subschema in schema["properties"].items()}
    if "definitions" in schema:
        result["definitions"] = {name: for_types(subschema) for name, subschema in schema["definitions"].items()}
    if "items" in schema:
        result["items"] = for_types(schema["items"])
    if "anyOf" in schema:
        result["anyOf"] = [for_types(branch) for branch in schema["anyOf"]]
        return result
    for key in schema.get("required", []):
        conditions = [part for part in schema.get("allOf", []) if _tests_only(part, key)]
        if conditions and "enum" in schema["properties"].get(key, {}):
            return _as_union(result, key, conditions)
    return result


def _tests_only(condition: JsonSchema, key: str) -> bool:
    """Whether a condition does nothing but compare one key with some values."""
    test = condition.get("if", {})
    return (
        condition.keys() <= {"if", "then", "else", "$comment"}
        and test.keys() <= {"type", "required", "properties"}
        and test.get("required", [key]) == [key]
        and list(test.get("properties", {})) == [key]
        and list(test["properties"][key]) in (["const"], ["enum"])
    )


def _as_union(schema: JsonSchema, key: str, conditions: list[JsonSchema]) -> JsonSchema:
    values_by_branches: dict[tuple[str, ...], list[Any]] = {}
    for value in schema["properties"][key]["enum"]:
        branches = tuple(_branch_taken(condition, key, value) for condition in conditions)
        values_by_branches.setdefault(branches, []).append(value)

    variants = []
    for branches, values in values_by_branches.items():
        choices = " or ".join(values)
        variant = {
            "title": f"{schema['title']} for {choices}",
            "description": f"What it has when {key} is {choices}.",
            "type": "object",
            "required": [key],
            "properties": {key: {"type": "string", "enum": values}},
        }
        for condition, branch in zip(conditions, branches, strict=True):
            variant = _merge(variant, condition.get(branch, {}))
        variants.append(variant)

    result = schema | {"anyOf": variants, "allOf": [part for part in schema["allOf"] if part not in conditions]}
    if not result["allOf"]:
        del result["allOf"]
    return result


def _branch_taken(condition: JsonSchema, key: str, value: Any) -> str:
    test = condition["if"]["properties"][key]
    return "then" if value in test.get("enum", [test.get("const")]) else "else"


def _merge(first: JsonSchema, second: JsonSchema) -> JsonSchema:
    """Return one schema with the constraints of both."""
    merged = dict(first)
    for keyword, value in second.items():
        if keyword not in first:
            merged[keyword] = value
        elif keyword == "required":
            merged[keyword] = list(dict.fromkeys([*first[keyword], *value]))
        elif keyword == "properties":
            merged[keyword] = first[keyword] | {key: _merge(first[keyword].get(key, {}), value[key]) for key in value}
        elif first[keyword] != value and keyword not in ("title", "description", "$comment", "examples"):
            merged["allOf"] = [*merged.get("allOf", []), {keyword: value}]
    return merged
