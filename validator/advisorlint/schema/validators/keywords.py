"""Replacements for those of jsonschema's keywords that follow Python where it differs from JSON Schema."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from advisorlint.schema.shape import lists_key
from advisorlint.schema.validators import patterns
from advisorlint.schema.validators.equality import first_repeat

_Errors = Iterator[ValidationError]
_Keyword = Callable[[Any, Any, Any, Any], _Errors]


def replacements(stock: dict[str, _Keyword]) -> dict[str, _Keyword]:
    """Return the keywords to use in place of one dialect's own."""
    keywords: dict[str, _Keyword] = {
        "format": _format,
        "pattern": _pattern,
        "multipleOf": _finite(_multiple_of),
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
        "unevaluatedProperties": _unevaluated_properties,
        "propertyNames": _property_names,
        "uniqueItems": _unique_items,
    }
    for bound in stock.keys() & {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}:
        keywords[bound] = _finite(stock[bound])
    in_dialect = {name: keyword for name, keyword in keywords.items() if name in stock}
    # 2019-09 split this keyword in two, and allows a validator to keep it.
    return {**in_dialect, "dependencies": Draft7Validator.VALIDATORS["dependencies"]}


def _format(validator: Any, name: str, instance: Any, schema: Any) -> _Errors:
    if isinstance(instance, str) and not validator.format_checker(name, instance):
        yield ValidationError("format")


def _pattern(validator: Any, pattern: str, instance: Any, schema: Any) -> _Errors:
    if isinstance(instance, str) and not patterns.matches(pattern, instance):
        yield ValidationError("pattern")


def _finite(numeric_keyword: _Keyword) -> _Keyword:
    """Make a keyword reject nan and infinity."""

    def keyword(validator: Any, limit: Any, instance: Any, schema: Any) -> _Errors:
        if isinstance(instance, float) and not math.isfinite(instance):
            yield ValidationError("range")
        else:
            yield from numeric_keyword(validator, limit, instance, schema)

    return keyword


def _multiple_of(validator: Any, divisor: Any, instance: Any, schema: Any) -> _Errors:
    # As decimals: in binary, 0.3 is no multiple of 0.1.
    if validator.is_type(instance, "number") and Fraction(str(instance)) % Fraction(str(divisor)):
        yield ValidationError("multipleOf")


def _unique_items(validator: Any, is_required: Any, instance: Any, schema: Any) -> _Errors:
    # jsonschema compares every pair of maps.
    if is_required and isinstance(instance, list) and first_repeat(instance) is not None:
        yield ValidationError("uniqueItems")


def _pattern_properties(validator: Any, subschemas: dict[str, Any], instance: Any, schema: Any) -> _Errors:
    if not isinstance(instance, dict):
        return
    for pattern, subschema in subschemas.items():
        for key, value in instance.items():
            if patterns.matches(pattern, key):
                yield from validator.descend(value, subschema, path=key, schema_path=pattern)


def _property_names(validator: Any, subschema: Any, instance: Any, schema: Any) -> _Errors:
    if not isinstance(instance, dict):
        return
    for key in instance:
        for error in validator.descend(key, subschema):
            yield ValidationError("propertyNames", instance=key, schema=error.schema)


def _additional_properties(validator: Any, subschema: Any, instance: Any, schema: Any) -> _Errors:
    if isinstance(instance, dict):
        other_keys = [key for key in instance if not lists_key(schema, key)]
        yield from _validate_keys(validator, subschema, instance, other_keys)


def _unevaluated_properties(validator: Any, subschema: Any, instance: Any, schema: Any) -> _Errors:
    if isinstance(instance, dict):
        evaluated = _evaluated_keys(validator, instance)
        other_keys = [key for key in instance if key not in evaluated]
        yield from _validate_keys(validator, subschema, instance, other_keys)


def _validate_keys(validator: Any, subschema: Any, instance: dict[str, Any], keys: list[str]) -> _Errors:
    if subschema is not False:
        for key in keys:
            yield from validator.descend(instance[key], subschema, path=key)
    elif keys:
        yield ValidationError("keys")


def _evaluated_keys(validator: Any, instance: dict[str, Any]) -> set[str]:
    """Return the keys that the validator's schema evaluates, apart from its own `unevaluatedProperties`."""
    if "additionalProperties" in validator.schema:
        return set(instance)
    keys = {key for key in instance if lists_key(validator.schema, key)}
    for inner in _applied_in_place(validator, instance):
        if isinstance(inner.schema, dict):
            keys.update(instance if "unevaluatedProperties" in inner.schema else _evaluated_keys(inner, instance))
    return keys


def _applied_in_place(validator: Any, instance: dict[str, Any]) -> list[Any]:
    """Return a validator for each subschema whose keys count as evaluated.

    The standard leaves out a subschema that fails. Where that failure is reported anyway, it is kept here, so that
    its keys are not reported as well.
    """
    schema = validator.schema
    subschemas = list(schema.get("allOf", ()))
    subschemas += [subschema for key, subschema in schema.get("dependentSchemas", {}).items() if key in instance]
    if "if" in schema:
        is_true = validator.evolve(schema=schema["if"]).is_valid(instance)
        subschemas += [schema["if"], schema.get("then", True)] if is_true else [schema.get("else", True)]
    applied = [validator.evolve(schema=subschema) for subschema in subschemas]
    for keyword in ("anyOf", "oneOf"):
        branches = [validator.evolve(schema=branch) for branch in schema.get(keyword, ())]
        applied += [branch for branch in branches if branch.is_valid(instance)] or branches
    return [*applied, *validator.referenced()]
