"""Validate with jsonschema. It applies users' schemas, and is the reference for the fast validator."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from jsonschema import ValidationError, validators
from referencing import Registry
from referencing.jsonschema import lookup_recursive_ref

from advisorlint.schema.loading.dialects import specification, stock_class
from advisorlint.schema.validators import keywords, patterns
from advisorlint.schema.validators.failures import Failure

FormatTest = Callable[[str, str], bool]  # Takes the name of a format and a text.


class FullValidator:
    def __init__(self, root: Any, registry: Registry[Any], dialect: str | None, has_format: FormatTest) -> None:
        validator_class = _validator_class(stock_class(dialect))
        self._validator = validator_class(root, registry=registry, format_checker=has_format)

    def is_valid(self, data: Any) -> bool:
        return bool(self._validator.is_valid(data))

    def failures(self, data: Any) -> list[Failure]:
        return [_failure(error) for error in self._validator.iter_errors(data)]


def has_standard_format(name: str, text: str) -> bool:
    """Test a format for a user's schema."""
    if name == "regex":
        return patterns.is_valid(text)
    return _format_test(name)(patterns.without_surrogates(text))


def has_bundled_format(name: str, text: str) -> bool:
    """Test a format for a bundled schema. Checks run a manifest's patterns with Python's `re`."""
    return patterns.is_valid_in_python(text) if name == "regex" else has_standard_format(name, text)


@cache
def _format_test(name: str) -> Callable[[str], bool]:
    # Which formats jsonschema itself knows depends on the packages that happen to be installed.
    import jsonschema_rs

    return jsonschema_rs.Draft202012Validator({"format": name}, validate_formats=True).is_valid


def _failure(error: ValidationError) -> Failure:
    branches: dict[str | int, list[Failure]] = {}
    for inner in error.context or ():
        if inner.schema is not False:
            branches.setdefault(inner.relative_schema_path[0], []).append(_failure(inner))
    return Failure(
        path=tuple(error.absolute_path),
        value=error.instance,
        keyword=str(error.validator or "false"),
        subschema=error.schema if isinstance(error.schema, dict) else {},
        branches=list(branches.values()),
    )


@cache
def _validator_class(stock: Any) -> Any:
    """Extend one of jsonschema's validators.

    Its own methods change to a stock validator at each `$schema`, which would lose our keywords. They also miss the
    dialect of a `$ref` that points into the middle of a file.
    """
    extended = validators.extend(stock, keywords.replacements(stock.VALIDATORS))  # type: ignore[no-untyped-call]
    extended.evolve = _evolve
    extended.descend = _descend
    extended.referenced = _referenced
    return extended


def _evolve(validator: Any, schema: Any, _resolver: Any = None) -> Any:
    """Return a validator for a subschema. `_resolver` is given if a reference led there."""
    dialect = _declared_dialect(schema)
    if dialect is None and _resolver is not None:
        dialect = _declared_dialect(_resolver.lookup("#").contents)
    validator_class = _validator_class(stock_class(dialect)) if dialect else type(validator)
    if _resolver is None:
        _resolver = validator._resolver
        if isinstance(schema, dict):
            resource = specification(validator_class.META_SCHEMA["$schema"]).create_resource(schema)
            _resolver = _resolver.in_subresource(resource)
    return validator_class(schema, format_checker=validator.format_checker, _resolver=_resolver)


def _descend(
    validator: Any,
    instance: Any,
    schema: Any,
    path: str | int | None = None,
    schema_path: str | int | None = None,
    resolver: Any = None,
) -> Iterator[ValidationError]:
    """Yield the errors of a value in a subschema."""
    if schema is False and isinstance(path, str):
        schema = {"not": {}}  # It means the same, and its message points at the key.
    for error in _evolve(validator, schema, resolver).iter_errors(instance):
        if path is not None:
            error.path.appendleft(path)
        if schema_path is not None:
            error.schema_path.appendleft(schema_path)
        yield error


def _referenced(validator: Any) -> list[Any]:
    """Return a validator for the target of each reference in the validator's own schema."""
    present = validator.schema.keys() & validator.VALIDATORS.keys()
    resolver = validator._resolver
    targets = [resolver.lookup(validator.schema[keyword]) for keyword in present & {"$ref", "$dynamicRef"}]
    if "$recursiveRef" in present:
        targets.append(lookup_recursive_ref(resolver))
    return [_evolve(validator, target.contents, target.resolver) for target in targets]


def _declared_dialect(schema: Any) -> str | None:
    dialect = schema.get("$schema") if isinstance(schema, dict) else None
    return dialect if dialect and stock_class(dialect) else None
