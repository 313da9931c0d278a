"""Resolve the references of a user's schema, with the referencing library. Nothing is ever fetched."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jsonschema_specifications import REGISTRY as METASCHEMAS  # type: ignore[import-untyped]
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable

from advisorlint.schema.loading.dialects import specification
from advisorlint.schema.loading.index import SchemaIndex


def make_registry(resources: Mapping[str, Any], default_dialect: str | None) -> Registry[Any]:
    """Make a registry of these schemas. One that has no `$schema` is in the default dialect."""
    pairs = [(uri, _resource(contents, default_dialect)) for uri, contents in resources.items()]
    return Registry().with_resources(pairs).crawl()


def lookup(registry: Registry[Any], uri: str) -> Any:
    """Return what is at an absolute URI, or raise `LookupError`."""
    try:
        return registry.resolver().lookup(uri).contents
    except (Unresolvable, ValueError, TypeError, AttributeError) as error:  # The last three: a pointer into a scalar.
        raise LookupError(uri) from error


@cache
def metaschemas() -> dict[str, Any]:
    """Return the standard's own schemas by their URIs, with absolute references."""
    resources: dict[str, Any] = {}
    for uri in METASCHEMAS:
        if "/draft-03/" not in uri:
            index = SchemaIndex(METASCHEMAS.contents(uri), uri)
            resources |= index.resources({reference.path: reference.by_id for reference in index.references})
    return resources


def _resource(contents: Any, default_dialect: str | None) -> Resource[Any]:
    declared = contents.get("$schema") if isinstance(contents, dict) else None
    return specification(declared or default_dialect).create_resource(contents)
