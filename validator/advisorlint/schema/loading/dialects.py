"""The versions of JSON Schema that can be applied."""

from functools import cache
from typing import Any

from jsonschema import Draft4Validator, Draft6Validator, Draft7Validator, Draft201909Validator, Draft202012Validator
from referencing import Specification
from referencing.jsonschema import specification_with

_STOCK_CLASSES = {
    "//json-schema.org/draft-04/schema": Draft4Validator,
    "//json-schema.org/draft-06/schema": Draft6Validator,
    "//json-schema.org/draft-07/schema": Draft7Validator,
    "//json-schema.org/draft/2019-09/schema": Draft201909Validator,
    "//json-schema.org/draft/2020-12/schema": Draft202012Validator,
}


def stock_class(dialect: object) -> Any:
    """Return jsonschema's validator for a `$schema`, or None if it is not known. http and https both do."""
    if dialect is None:
        return Draft202012Validator
    return _STOCK_CLASSES.get(str(dialect).partition(":")[2].removesuffix("#"))


@cache
def specification(dialect: str | None) -> Specification[Any]:
    """Return referencing's rules for a `$schema`."""
    validator_class = stock_class(dialect) or Draft202012Validator
    return specification_with(validator_class.META_SCHEMA["$schema"])
