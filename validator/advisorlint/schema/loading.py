"""A schema that is ready to apply."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urldefrag

from referencing import Registry
from referencing.jsonschema import DRAFT202012, specification_with

from advisorlint.base.files import Files
from advisorlint.base.pointers import children
from advisorlint.schema.documents import BUNDLED_FILES, SchemaFile, gather
from advisorlint.schema.shape import Part, Shape

if TYPE_CHECKING:
    from jsonschema import ValidationError


class Schema:
    """What some `file:` URIs require together, in the dialect of the first. Nothing is read until it is used."""

    def __init__(self, *uris: str, read_from: Files = BUNDLED_FILES) -> None:
        self._read_from = read_from
        self.uris = uris
        self.root = {"allOf": [{"$ref": uri} for uri in uris]} if uris else {}

    @cached_property
    def files(self) -> dict[str, SchemaFile]:
        return gather(self.uris, self._read_from)

    @cached_property
    def dialect(self) -> str | None:
        dialect: str | None = self.files[urldefrag(self.uris[0]).url].declared("$schema") if self.uris else None
        return dialect

    @cached_property
    def registry(self) -> Registry[Any]:
        specification = specification_with(
            (self.dialect or "").replace("https://json-schema.org/draft-", "http://json-schema.org/draft-"),
            default=DRAFT202012,
        )
        names = [(name, file) for uri, file in self.files.items() for name in (file.declared("$id"), uri) if name]
        return Registry().with_resources((name, specification.create_resource(file.contents)) for name, file in names)

    @cached_property
    def shape(self) -> Shape:
        return Shape([Part(self.root, self.registry.resolver())])

    @cached_property
    def _validator(self) -> Any:
        from advisorlint.schema.full_validator import validator_class

        return validator_class(self.dialect)(self.root, registry=self.registry)

    @cached_property
    def _verdict(self) -> Callable[[Any], bool | None]:
        """The tests show that the two validators agree on the bundled formats. Nothing shows it for a user's."""
        if not self.files or not all(file.is_bundled for file in self.files.values()):
            return lambda _: None
        from advisorlint.schema.fast_validator import quick_verdict

        return quick_verdict(self.root, self.files)

    def accepts(self, data: Any) -> bool:
        verdict = self._verdict(data)
        return bool(self._validator.is_valid(data)) if verdict is None else verdict

    def errors(self, data: Any) -> "list[ValidationError]":
        return [] if self._verdict(data) else list(self._validator.iter_errors(data))

    def shape_at(self, data: Any, path: tuple[str | int, ...]) -> Shape:
        """The shape of one value, with only the conditional parts that this data brings into force."""

        def holds(condition: Part, value: Any) -> bool:
            return not any(self._validator.descend(value, condition.contents, resolver=condition.resolver))

        shape = self.shape.given(lambda condition: holds(condition, data))
        for step in path:
            data = data[step]
            shape = shape.child(step).given(lambda condition: holds(condition, data))  # noqa: B023  Called at once.
        return shape

    def would_accept(self, data: Any, path: tuple[str | int, ...], value: Any) -> bool:
        """Return whether `value` would be valid at `path`, whose last segment is a key that the data lacks."""
        map_shape = self.shape_at(data, path[:-1])
        results = [
            not any(self._validator.descend(value, part.contents, resolver=part.resolver))
            for part in map_shape.child(path[-1]).roots
            if part.contents is not None
        ]
        has_alternatives = map_shape.keyword_values("anyOf") or map_shape.keyword_values("oneOf")
        return all(results) or bool(has_alternatives and any(results))

    @cached_property
    def subschemas(self) -> frozenset[int]:
        """The identities of the objects that are written inside it. An error's `schema` is one of them or not."""
        found, waiting = set(), [self.registry.resolver().lookup(uri).contents for uri in self.uris]
        while waiting:
            node = waiting.pop()
            found.add(id(node))
            waiting += [child for _, child in children(node) if isinstance(child, dict | list)]
        return frozenset(found)
