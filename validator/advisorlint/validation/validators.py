"""jsonschema, made to agree with JSON on what Python would let through."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators

from advisorlint.validation import patterns

_Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]
FORMATS = FormatChecker()
FORMATS.checks("regex")(patterns.is_valid)


def _pattern(validator: Any, pattern: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(instance, str) and not patterns.compiled(pattern).search(instance):
        yield ValidationError("pattern")


def _finite(bound: _Keyword) -> _Keyword:
    def keyword(validator: Any, limit: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(instance, float) and not math.isfinite(instance):
            yield ValidationError("range")
        else:
            yield from bound(validator, limit, instance, schema)

    return keyword


def stock_class(dialect: Any) -> Any:
    """The validator for a `$schema`, or None for one that is not known."""
    if dialect is None:
        return Draft202012Validator
    spellings = [f"{scheme}:{str(dialect).partition(':')[2]}" for scheme in ("http", "https")]
    known = (validators.validator_for({"$schema": one}, default=None) for one in spellings)  # type: ignore[arg-type]
    return next(filter(None, known), None)


@cache
def validator_class(dialect: str | None) -> Any:
    stock = stock_class(dialect)
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
    keywords = {name: _finite(stock.VALIDATORS[name]) for name in bounds if name in stock.VALIDATORS}
    return validators.extend(stock, {**keywords, "pattern": _pattern})  # type: ignore[no-untyped-call]
