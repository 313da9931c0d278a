"""A schema that is ready to apply."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from operator import getitem
from typing import TYPE_CHECKING, Any

from advisorlint.base.pointers import DataPath, children
from advisorlint.disk.files import Files
from advisorlint.schema.loading.files import BUNDLED_FILES, SchemaFile
from advisorlint.schema.loading.resources import Resources
from advisorlint.schema.shape import Shape, distinct, includes
from advisorlint.schema.validators.failures import Failure, UndecidedError

if TYPE_CHECKING:  # Most runs need only one of these.
    from advisorlint.schema.validators.fast import FastValidator
    from advisorlint.schema.validators.full import FullValidator
    from advisorlint.schema.widening import KeyPath


class Schema:
    """What some `file:` URIs require together. Nothing is read until it is used."""

    def __init__(self, *uris: str, read_from: Files = BUNDLED_FILES) -> None:
        self.uris = uris
        self._resources = Resources(uris, read_from)
        self._originals: dict[int, Any] = {}
        self._parts: dict[str, Schema] = {}
        self._last_shapes: tuple[Any, dict[DataPath, Shape]] = None, {}
        # By the `id()` of the subschema that each one applies.
        self._fast_validators: dict[int, FastValidator] = {}
        self._full_validators: dict[int, FullValidator] = {}

    @cached_property
    def root(self) -> dict[str, Any]:
        """A later URI is left out if the first applies it anyway, so that an export does not have it twice."""
        if not self.uris:
            return {}
        first, *later = self.uris
        needed = [uri for uri in later if not includes(self.resolve(first), self.resolve(uri), self.resolve)]
        return {"allOf": [{"$ref": uri} for uri in (first, *needed)]}

    def part(self, fragment: str) -> "Schema":
        """Return the subschema that a fragment, such as `#/definitions/a`, names in the first file."""
        if fragment not in self._parts:
            part = self._parts[fragment] = Schema(self.uris[0] + fragment)
            part._resources = self._resources  # The files are loaded once.
        return self._parts[fragment]

    def with_root(self, root: dict[str, Any]) -> "Schema":
        """Return another schema, which may refer to this one's files by their URIs."""
        other = Schema(*self.uris)
        other.root = root
        other._resources = self._resources
        return other

    @property
    def files(self) -> dict[str, SchemaFile]:
        return self._resources.files

    @property
    def dialect(self) -> str | None:
        return self._resources.dialect

    @cached_property
    def shape(self) -> Shape:
        return Shape([self.root], self.resolve)

    def accepts(self, data: Any) -> bool:
        return self._satisfies(self._prepare(data), self.root)

    def errors(self, data: Any) -> list[Failure]:
        if not self.root:
            return []
        if self._is_bundled:
            with suppress(UndecidedError):
                return self._fast_validator(self.root).failures(data)
        return self._validator.failures(self._prepare(data))

    def shape_at(self, data: Any, path: DataPath) -> Shape:
        """Return the shape of one value, with only the conditional parts that apply to this data."""
        shaped_data, shapes = self._last_shapes
        if shaped_data is not data:  # Deciding the conditions reads all of it, and one file asks many times.
            shapes = {}
            self._last_shapes = data, shapes
        if path not in shapes:
            shape = self.shape_at(data, path[:-1]).child(path[-1]) if path else self.shape
            shapes[path] = shape.given(partial(self._satisfies, reduce(getitem, path, data)))
        return shapes[path]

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
        return self._resources.resolve(uri)

    def is_from(self, subschema: dict[str, Any], part: "Schema") -> bool:
        """Return whether one of this schema's subschemas is written inside `part`."""
        while id(subschema) in self._originals:
            subschema = self._originals[id(subschema)]
        return id(subschema) in part._subschema_ids

    def enum_at(self, path: "KeyPath") -> list[Any] | None:
        """Return the values of the enum at a path of keys, or None if `with_extra_values` would find none there."""
        from advisorlint.schema.widening import Widener

        widener = Widener(self.resolve, {path: ()}, uri_prefix="")
        widener.widen(self.root)
        if not widener.enums:
            return None
        return distinct(value for enum in widener.enums for value in enum)

    def with_extra_values(self, extra: Mapping["KeyPath", Sequence[Any]]) -> "Schema":
        """Return this schema with more values in the enum at each path. A path has camelCase keys and no indices."""
        from advisorlint.schema.widening import Widener

        widener = Widener(self.resolve, extra, uri_prefix=f"advisorlint://extra-values/{len(self._resources.by_uri)}/")
        widened = self.with_root(widener.widen(self.root))
        widened._resources = self._resources.with_more(widener.resources)
        widened._originals = self._originals | widener.originals
        return widened

    @cached_property
    def _is_bundled(self) -> bool:
        """The tests show that the two validators agree on the bundled schemas. Nothing shows it for a user's."""
        return self._resources.are_bundled

    @cached_property
    def _subschema_ids(self) -> set[int]:
        identities = set()
        roots = [self.resolve(uri) for uri in self.uris]
        pending = [self.resolve(root["$ref"]) if _is_only_a_reference(root) else root for root in roots]
        while pending:
            node = pending.pop()
            identities.add(id(node))
            pending += [child for _, child in children(node) if isinstance(child, dict | list)]
        return identities

    def _prepare(self, data: Any, shape: Shape | None = None) -> Any:
        if self._is_bundled:
            return data
        from advisorlint.schema.validators import dates

        return dates.as_text_where_expected(data, shape or self.shape)

    def _satisfies(self, value: Any, subschema: Any) -> bool:
        if self._is_bundled:
            with suppress(UndecidedError):
                return self._fast_validator(subschema).is_valid(value)
        return self._full_validator(subschema).is_valid(value)

    def _fast_validator(self, subschema: Any) -> "FastValidator":
        if id(subschema) not in self._fast_validators:
            from advisorlint.schema.validators.fast import FastValidator

            registry = self._resources.fast_registry
            self._fast_validators[id(subschema)] = FastValidator(subschema, registry, self.resolve)
        return self._fast_validators[id(subschema)]

    def _full_validator(self, subschema: Any) -> "FullValidator":
        if id(subschema) not in self._full_validators:
            from advisorlint.schema.validators.full import FullValidator, has_bundled_format, has_standard_format

            has_format = has_bundled_format if self._is_bundled else has_standard_format
            registry = self._resources.full_registry
            self._full_validators[id(subschema)] = FullValidator(subschema, registry, self.dialect, has_format)
        return self._full_validators[id(subschema)]

    @property
    def _validator(self) -> "FullValidator":
        return self._full_validator(self.root)


def _is_only_a_reference(subschema: Any) -> bool:
    return isinstance(subschema, dict) and subschema.keys() == {"$ref"}
