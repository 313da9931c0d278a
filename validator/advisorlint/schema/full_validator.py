"""jsonschema, made to agree with JSON on what Python would let through."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from jsonschema import (
    Draft3Validator,
    Draft7Validator,
    Draft202012Validator,
    FormatChecker,
    ValidationError,
    validators,
)

from advisorlint.schema import patterns

_Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]
PATTERNS_ONLY = FormatChecker(formats=())
PATTERNS_ONLY.checks("regex")(patterns.is_valid)


@cache
def _format_test(name: str) -> Callable[[Any], bool]:
    """Which formats jsonschema knows depends on the packages that happen to be installed."""
    import jsonschema_rs

    if name == "regex":
        return patterns.is_valid
    return jsonschema_rs.Draft202012Validator({"format": name}, validate_formats=True).is_valid


def _format(validator: Any, name: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(instance, str) and not _format_test(name)(instance.encode(errors="replace").decode()):
        yield ValidationError("format")


def _pattern(validator: Any, pattern: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(instance, str) and not patterns.matches(pattern, instance):
        yield ValidationError("pattern")


def _finite(bound: _Keyword) -> _Keyword:
    def keyword(validator: Any, limit: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(instance, float) and not math.isfinite(instance):
            yield ValidationError("range")
        else:
            yield from bound(validator, limit, instance, schema)

    return keyword


def _multiple_of(validator: Any, step: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    """As decimals: in binary, 0.3 is no multiple of 0.1."""
    if validator.is_type(instance, "number") and Fraction(str(instance)) % Fraction(str(step)):
        yield ValidationError("multipleOf")


def _locating_false(by_name: _Keyword) -> _Keyword:
    """jsonschema gives no path with the error of a `false` schema."""

    def keyword(validator: Any, schemas: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
        located: Any = {name: {"not": {}} if inner is False else inner for name, inner in schemas.items()}
        return by_name(validator, located, instance, schema)

    return keyword


def stock_class(dialect: Any) -> Any:
    """The validator for a `$schema`, or None for one that is not known."""
    if dialect is None:
        return Draft202012Validator
    spellings = [f"{scheme}:{str(dialect).partition(':')[2]}" for scheme in ("http", "https")]
    known = (validators.validator_for({"$schema": uri}, default=None) for uri in spellings)  # type: ignore[arg-type]
    return next((stock for stock in known if stock not in (None, Draft3Validator)), None)


@cache
def validator_class(dialect: str | None) -> Any:
    stock = stock_class(dialect)
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    keywords = {name: _finite(stock.VALIDATORS[name]) for name in bounds if name in stock.VALIDATORS}
    keywords |= {name: _locating_false(stock.VALIDATORS[name]) for name in ("properties", "patternProperties")}
    keywords |= {"pattern": _pattern, "format": _format, "multipleOf": _finite(_multiple_of)}
    keywords["dependencies"] = Draft7Validator.VALIDATORS["dependencies"]  # 2020-12 renamed it, and lets it stand.
    return validators.extend(stock, keywords)  # type: ignore[no-untyped-call]
