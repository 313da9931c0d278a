"""All that the references in a schema can name."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from advisorlint.base.pointers import select
from advisorlint.disk.files import Files
from advisorlint.schema.loading.files import SchemaFile, gather

# These are slow to import. A run on bundled formats needs only jsonschema-rs, and one on users' schemas the other.
if TYPE_CHECKING:
    import jsonschema_rs
    import referencing


class Resources:
    """The schema files at some `file:` URIs, and those that they refer to. Nothing is read until it is used."""

    def __init__(self, uris: Sequence[str], read_from: Files) -> None:
        self.read_from = read_from
        self._uris = uris
        self._targets: dict[str, Any] = {}

    @cached_property
    def files(self) -> dict[str, SchemaFile]:
        return gather(self._uris, self.read_from)

    @cached_property
    def dialect(self) -> str | None:
        """The `$schema` of the first file. It also applies to each other file that has none."""
        if not self._uris:
            return None
        dialect: str | None = self.files[self._uris[0].partition("#")[0]].declared("$schema")
        return dialect

    @cached_property
    def are_bundled(self) -> bool:
        return all(file.is_bundled for file in self.files.values())

    @cached_property
    def by_uri(self) -> dict[str, Any]:
        """Each resource, by its URI without a fragment."""
        resources: dict[str, Any] = {}
        if any(file.refers_to_metaschema for file in self.files.values()):
            from advisorlint.schema.loading.resolver import metaschemas

            resources |= metaschemas()
        for file in self.files.values():
            resources |= file.resources
        return resources | {uri: file.contents for uri, file in self.files.items()}

    def with_more(self, by_uri: Mapping[str, Any]) -> "Resources":
        extended = Resources(self._uris, self.read_from)
        extended.files = self.files
        extended.by_uri = {**self.by_uri, **by_uri}
        return extended

    def resolve(self, uri: str) -> Any:
        """Return the subschema at an absolute URI, or raise `LookupError`."""
        if uri not in self._targets:
            self._targets[uri] = self._look_up(uri)
        return self._targets[uri]

    def _look_up(self, uri: str) -> Any:
        if not self.are_bundled:
            from advisorlint.schema.loading.resolver import lookup

            return lookup(self.full_registry, uri)
        # Bundled schemas have no `$id` and no anchor, so a reference is a file and a JSON Pointer.
        file_uri, _, pointer = uri.partition("#")
        if pointer and not pointer.startswith("/"):
            raise LookupError(uri)
        _, subschema = select(self.by_uri[file_uri], unquote(pointer))[0]
        return subschema

    @cached_property
    def fast_registry(self) -> "jsonschema_rs.Registry":
        from advisorlint.schema.validators.fast import make_registry

        return make_registry(self.by_uri)

    @cached_property
    def full_registry(self) -> "referencing.Registry[Any]":
        from advisorlint.schema.loading.resolver import make_registry

        return make_registry(self.by_uri, self.dialect)
