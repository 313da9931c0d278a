"""The schemas in schemas/zod/, for Zod's `fromJSONSchema`, which rejects `not` and `if`.

Both are rewritten with `anyOf`. Where that cannot be done exactly, the result accepts more, never less.
"""

import re
from collections.abc import Iterator
from typing import Any

JsonSchema = dict[str, Any] | bool

_TYPES = ("string", "number", "boolean", "null", "array", "object")
_ANNOTATIONS = {"title", "description", "default", "examples", "$comment"}
_REWRITTEN = {"not", "if", "then", "else", "oneOf", "allOf"}
_NO_VALUE = {"type": "string", "minLength": 1, "maxLength": 0}
_REGEX_SYNTAX = re.compile(r"[\\^$.*+?()[\]{}|]")


def for_zod(schema: JsonSchema) -> JsonSchema:
    """Rewrite a self-contained schema."""
    if isinstance(schema, bool):
        return schema
    result = {keyword: _rewrite_value(keyword, value) for keyword, value in schema.items() if keyword not in _REWRITTEN}
    if "required" in result:  # Zod ignores a required key that `properties` does not list.
        listed = result.get("properties", {})
        result["properties"] = listed | {key: {} for key in result["required"] if key not in listed}
    for key in _forbidden_keys(schema):  # Beside an `allOf`, Zod ignores `propertyNames`.
        del result["propertyNames"]
        result["properties"] = result.get("properties", {}) | {key: _NO_VALUE}
    if result.get("type") == "array":  # Zod ignores the bounds of a list that has no `items`.
        result.setdefault("items", {})
    conditions = [condition for condition in _conditions(schema) if condition not in (True, {})]
    if conditions and "anyOf" in result:  # Zod ignores an `anyOf` beside an `allOf`, unless there is a `type` too.
        conditions.append({"anyOf": result.pop("anyOf")})
    if conditions and result.get("additionalProperties") is False:  # Beside an `allOf`, Zod lets other keys pass.
        result["additionalProperties"] = _NO_VALUE
    if conditions:
        result["allOf"] = conditions
    return result


def _forbidden_keys(schema: dict[str, Any]) -> list[str]:
    forbidden = schema.get("propertyNames", {}).get("not", {})
    return [forbidden["const"]] if "const" in forbidden else []


def _rewrite_value(keyword: str, value: Any) -> Any:
    if keyword in ("properties", "patternProperties", "definitions"):
        return {name: for_zod(subschema) for name, subschema in value.items()}
    if keyword in ("anyOf", "items", "additionalProperties", "propertyNames", "contains"):
        return [for_zod(subschema) for subschema in value] if isinstance(value, list) else for_zod(value)
    return value


def _conditions(schema: dict[str, Any]) -> Iterator[JsonSchema]:
    """Yield the schemas that stand for the keywords in `_REWRITTEN`."""
    yield from map(for_zod, schema.get("allOf", []))
    if "oneOf" in schema:  # Branches that accept more could overlap.
        yield _any_of([for_zod(branch) for branch in schema["oneOf"]])
    if "not" in schema:
        yield _negate(schema["not"], schema.get("type"))
    if "then" in schema:
        yield _any_of([_negate(schema["if"], schema.get("type")), for_zod(schema["then"])])
    if "else" in schema:
        yield _any_of([for_zod(schema["if"]), for_zod(schema["else"])])


def _negate(schema: JsonSchema, known_type: Any = None) -> JsonSchema:
    """Return a schema for the values that fail `schema`. `known_type` is a type that they have in any case."""
    if isinstance(schema, bool):
        return not schema
    keywords = [keyword for keyword in schema if keyword not in _ANNOTATIONS]
    if known_type is not None and schema.get("type") == known_type:
        keywords.remove("type")
    return _any_of([failure for keyword in keywords for failure in _failures(keyword, schema[keyword])])


def _failures(keyword: str, value: Any) -> list[JsonSchema]:
    """Return a schema for each way to fail one keyword."""
    match keyword:
        case "type" if value in _TYPES:
            return [{"type": [name for name in _TYPES if name != value]}]
        case "const":
            return _other_values([value])
        case "enum":
            return _other_values(value)
        case "pattern":
            return [{"type": "string", "pattern": f"^(?![\\s\\S]*(?:{value}))"}]
        case "required":
            return [{"type": "object", "properties": {key: False}} for key in value]
        case "properties":
            return [
                {"type": "object", "required": [key], "properties": {key: _negate(subschema)}}
                for key, subschema in value.items()
            ]
        case "minLength":
            return [{"type": "string", "maxLength": value - 1}]
        case "anyOf":
            return [{"allOf": [_negate(branch) for branch in value]}]
        case "not":
            return [for_zod(value)]
    return [True]


def _other_values(choices: list[Any]) -> list[JsonSchema]:
    if all(isinstance(choice, str) for choice in choices):
        alternatives = "|".join(_REGEX_SYNTAX.sub(r"\\\g<0>", choice) for choice in choices)
        return [*_failures("type", "string"), {"type": "string", "pattern": f"^(?!(?:{alternatives})$)"}]
    if len(choices) == 1 and isinstance(choices[0], bool):
        return [*_failures("type", "boolean"), {"const": not choices[0]}]
    return [True]


def _any_of(branches: list[JsonSchema]) -> JsonSchema:
    if True in branches:
        return True
    if not branches:
        return False
    return branches[0] if len(branches) == 1 else {"anyOf": branches}
