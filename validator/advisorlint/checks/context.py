"""What a check gets: one file, and what several checks want to know about it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from advisorlint.base.diagnostics import Diagnostic, Level
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.disk.files import Files
from advisorlint.readers.document import Document, Notation, read_document
from advisorlint.readers.markdown.outline import Section
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import validate
from advisorlint.schema.validators.failures import Validation

_TEMPLATE_SLOT = lazy_regex(r"\{(/[^{}]*)\}")
_MARKDOWN = Notation("markdown")


class FileContext:
    """Checks reach the disk only through `files`, so that watch mode and the server know what a result depends on."""

    def __init__(
        self,
        document: Document,
        files: Files,
        level: Level,
        *,
        schema: Schema,
        schema_parts: Sequence[Schema],
        open_top_level: bool,
        companion_globs: Sequence[str],
        section_aliases: Mapping[str, Sequence[str]],
    ) -> None:
        self.document = document
        self.files = files
        self.level = level  # "standard" or "strict".
        self.schema = schema
        self.open_top_level = open_top_level  # Whether the format allows top-level keys that its schema lacks.
        self.path = document.source.path
        self.folder = self.path.parent
        self.documents_read: dict[FilePath, Document] = {}  # The Markdown files that were read beside this one.
        self._schema_parts = schema_parts  # The pieces of the schema that have a rule of their own.
        self._companion_globs = companion_globs
        self._section_aliases = section_aliases
        self._documents_by_glob: dict[str, list[Document]] = {}

    @cached_property
    def validation(self) -> Validation:
        return validate(self.document, self.schema, self._schema_parts)

    def is_invalid(self, path: DataPath) -> bool:
        """Whether the schema has rejected this value, or a map or list that holds it."""
        invalid_paths = self.validation.invalid_paths
        return bool(invalid_paths) and any(path[:length] in invalid_paths for length in range(len(path) + 1))

    def values(self, pointer: str) -> Iterator[tuple[DataPath, Any]]:
        """What a pointer names, except what the schema has rejected: one mistake gives one finding."""
        for base, record in self.document.records():  # Several in a file of lines or of YAML documents.
            for path, value in select(record, pointer, base):
                if not self.is_invalid(path):
                    yield path, value

    def texts(self, pointer: str) -> Iterator[tuple[DataPath, str]]:
        return ((path, value) for path, value in self.values(pointer) if isinstance(value, str))

    def text(self, pointer: str) -> str | None:
        return next((text for _, text in self.texts(pointer)), None)

    def fill_template(self, template: str, max_length: int | None = None) -> str | None:
        """Replace each `{/pointer}` by that field, cut to `max_length`. None if one has no valid text."""
        values = {pointer: self.text(pointer) for pointer in _TEMPLATE_SLOT.findall(template)}
        if None in values.values():
            return None
        return _TEMPLATE_SLOT.sub(lambda slot: str(values[slot[1]])[:max_length], template)

    def sections(self, name: str) -> list[Section]:
        """The `##` sections whose title starts with this name or one of its aliases."""
        return self.document.outline.named(name, *self._section_aliases.get(name, ()))

    def markdown_at(self, path: FilePath) -> Document:
        if path not in self.documents_read:
            self.documents_read[path] = read_document(self.files, path, _MARKDOWN)
        return self.documents_read[path]

    def beside(self, glob: str) -> list[Document]:
        """The Markdown files that a glob names from this file's folder, whether or not they can be read."""
        if glob not in self._documents_by_glob:
            self._documents_by_glob[glob] = [self.markdown_at(path) for path in self.files.find(self.folder, glob)]
        return self._documents_by_glob[glob]

    @cached_property
    def companions(self) -> list[Document]:
        """The files that the manifest's `companions` names."""
        return [document for glob in self._companion_globs for document in self.beside(glob)]

    @cached_property
    def readable_files(self) -> list[Document]:
        """This file and its companions, without those that cannot be read."""
        return [document for document in (self.document, *self.companions) if not document.failure]

    @cached_property
    def reading_diagnostics(self) -> list[Diagnostic]:
        """The problems that reading found in this file, and what stopped it in any companion."""
        diagnostics = list(self.document.diagnostics)
        for companion in self.companions:
            if companion.failure:
                diagnostic = companion.failure.diagnostic
                diagnostics.append(diagnostic._replace(source=diagnostic.source or companion.source))
        return diagnostics
