"""A schema that is ready to apply."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from advisorlint.base.files import Files
from advisorlint.base.pointers import DataPath, children, select
from advisorlint.schema import dates
from advisorlint.schema.documents import BUNDLED_FILES, SchemaFile, gather
from advisorlint.schema.extra_values import KeyPath, Widener
from advisorlint.schema.failures import Failure, UndecidedError
from advisorlint.schema.shape import Shape, distinct

# These are slow to import. A run on bundled formats needs only jsonschema-rs, and one on users' schemas the others.
if TYPE_CHECKING:
    import jsonschema_rs
    import referencing

    from advisorlint.schema.fast_validator import FastValidator
    from advisorlint.schema.full_validator import FullValidator


class Schema:
    """What some `file:` URIs require together. Nothing is read until it is used."""

    def __init__(self, *uris: str, read_from: Files = BUNDLED_FILES) -> None:
        self.uris = uris
        self.root = {"allOf": [{"$ref": uri} for uri in uris]} if uris else {}
        self._read_from = read_from
        self._originals: dict[int, Any] = {}
        self._targets: dict[str, Any] = {}
        # By the `id()` of the subschema that each one applies.
        self._fast_validators: dict[int, FastValidator] = {}
        self._full_validators: dict[int, FullValidator] = {}

    @cached_property
    def files(self) -> dict[str, SchemaFile]:
        return gather(self.uris, self._read_from)

    @cached_property
    def dialect(self) -> str | None:
        """The `$schema` of the first file. It also applies to each other file that has none."""
        if not self.uris:
            return None
        dialect: str | None = self.files[self.uris[0].partition("#")[0]].declared("$schema")
        return dialect

    @cached_property
    def shape(self) -> Shape:
        return Shape([self.root], self.resolve)

    def accepts(self, data: Any, *, known_json: bool = False) -> bool:
        """`known_json` is `Document.is_json` of the document that has the data. It only saves time."""
        return self._satisfies(self._prepare(data), self.root, known_json=known_json)

    def errors(self, data: Any, *, known_json: bool = False) -> list[Failure]:
        if not self.root:
            return []
        if self._is_bundled:
            with suppress(UndecidedError):
                return self._fast_validator(self.root).failures(data, known_json=known_json)
        return self._validator.failures(self._prepare(data))

    def shape_at(self, data: Any, path: DataPath) -> Shape:
        """Return the shape of one value, with only the conditional parts that apply to this data."""
        value = data
        shape = self.shape.given(partial(self._satisfies, value))
        for segment in path:
            value = value[segment]
            shape = shape.child(segment).given(partial(self._satisfies, value))
        return shape

    def would_accept(self, data: Any, path: DataPath, value: Any) -> bool:
        """Return whether `value` would be valid at `path`, whose last segment is a key that the data lacks."""
        map_shape = self.shape_at(data, path[:-1])
        shape = map_shape.child(path[-1])
        value = self._prepare(value, shape)
        results = [self._satisfies(value, subschema) for subschema in shape.roots if subschema is not None]
        has_alternatives = map_shape.keyword_values("anyOf") or map_shape.keyword_values("oneOf")
        return all(results) or bool(has_alternatives and any(results))

    def resolve(self, uri: str) -> Any:
        """Return the subschema at an absolute URI, or raise `LookupError`."""
        if uri not in self._targets:
            self._targets[uri] = self._lookup(uri)
        return self._targets[uri]

    def is_from(self, subschema: dict[str, Any], part: "Schema") -> bool:
        """Return whether one of this schema's subschemas is written inside `part`."""
        while id(subschema) in self._originals:
            subschema = self._originals[id(subschema)]
        return id(subschema) in part._subschema_ids

    def enum_at(self, path: KeyPath) -> list[Any] | None:
        """Return the values of the enum at a path of keys, or None if `with_extra_values` would find none there."""
        widener = Widener(self.resolve, {path: ()}, uri_prefix="")
        widener.widen(self.root)
        if not widener.enums:
            return None
        return distinct(value for enum in widener.enums for value in enum)

    def with_extra_values(self, extra: Mapping[KeyPath, Sequence[Any]]) -> "Schema":
        """Return this schema with more values in the enum at each path. A path has camelCase keys and no indices."""
        widener = Widener(self.resolve, extra, uri_prefix=f"advisorlint://extra-values/{len(self._resources)}/")
        widened = Schema(*self.uris, read_from=self._read_from)
        widened.root = widener.widen(self.root)
        widened.files = self.files
        widened._resources = self._resources | widener.resources
        widened._originals = self._originals | widener.originals
        return widened

    @cached_property
    def _is_bundled(self) -> bool:
        """The tests show that the two validators agree on the bundled schemas. Nothing shows it for a user's."""
        return all(file.is_bundled for file in self.files.values())

    @cached_property
    def _resources(self) -> dict[str, Any]:
        """Everything that a reference can name, by its URI without a fragment."""
        resources: dict[str, Any] = {}
        if any(file.refers_to_metaschema for file in self.files.values()):
            from advisorlint.schema.registry import metaschemas

            resources |= metaschemas()
        for file in self.files.values():
            resources |= file.resources
        return resources | {uri: file.contents for uri, file in self.files.items()}

    @cached_property
    def _subschema_ids(self) -> set[int]:
        identities = set()
        pending = [self.resolve(uri) for uri in self.uris]
        while pending:
            node = pending.pop()
            identities.add(id(node))
            pending += [child for _, child in children(node) if isinstance(child, dict | list)]
        return identities

    def _lookup(self, uri: str) -> Any:
        if not self._is_bundled:
            from advisorlint.schema.registry import lookup

            return lookup(self._registry, uri)
        # Bundled schemas have no `$id` and no anchor, so a reference is a file and a JSON Pointer.
        file_uri, _, pointer = uri.partition("#")
        if pointer and not pointer.startswith("/"):
            raise LookupError(uri)
        _, subschema = select(self._resources[file_uri], unquote(pointer))[0]
        return subschema

    def _prepare(self, data: Any, shape: Shape | None = None) -> Any:
        return data if self._is_bundled else dates.as_text_where_expected(data, shape or self.shape)

    def _satisfies(self, value: Any, subschema: Any, *, known_json: bool = False) -> bool:
        if self._is_bundled:
            with suppress(UndecidedError):
                return self._fast_validator(subschema).is_valid(value, known_json=known_json)
        return self._full_validator(subschema).is_valid(value)

    def _fast_validator(self, subschema: Any) -> "FastValidator":
        if id(subschema) not in self._fast_validators:
            from advisorlint.schema.fast_validator import FastValidator

            self._fast_validators[id(subschema)] = FastValidator(subschema, self._fast_registry, self.resolve)
        return self._fast_validators[id(subschema)]

    def _full_validator(self, subschema: Any) -> "FullValidator":
        if id(subschema) not in self._full_validators:
            from advisorlint.schema.full_validator import FullValidator, has_bundled_format, has_standard_format

            has_format = has_bundled_format if self._is_bundled else has_standard_format
            self._full_validators[id(subschema)] = FullValidator(subschema, self._registry, self.dialect, has_format)
        return self._full_validators[id(subschema)]

    @property
    def _validator(self) -> "FullValidator":
        return self._full_validator(self.root)

    @cached_property
    def _fast_registry(self) -> "jsonschema_rs.Registry":
        from advisorlint.schema.fast_validator import make_registry

        return make_registry(self._resources)

    @cached_property
    def _registry(self) -> "referencing.Registry[Any]":
        from advisorlint.schema.registry import make_registry

        return make_registry(self._resources, self.dialect)
