"""One file under check, with what several checks want to know about it."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Level
from advisorlint.base.files import Folder, Workspace
from advisorlint.base.pointers import DataPath, select
from advisorlint.readers.document import Document, Notation
from advisorlint.readers.markdown import Section
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import Validation, validate

_SLOT = re.compile(r"\{(/[^{}]*)\}")
_PROSE = Notation("markdown")


class Profile(NamedTuple):
    """What a format tells its checks."""

    schema: Schema
    owned_parts: Sequence[Schema]  # Parts of the schema that have a rule of their own.
    open_top_level: bool
    companions: Sequence[str]
    section_aliases: Mapping[str, Sequence[str]]


class FileContext:
    def __init__(self, document: Document, profile: Profile, workspace: Workspace, level: Level) -> None:
        self.document = document
        self.profile = profile
        self.workspace = workspace
        self.level = level
        self.path = document.source.path
        self.folder = Folder(workspace, os.path.dirname(self.path))
        self._beside: dict[str, Document] = {}

    @cached_property
    def validation(self) -> Validation:
        return validate(self.document, self.profile.schema, self.profile.owned_parts)

    @property
    def flawed(self) -> frozenset[DataPath]:
        return self.validation.invalid_paths

    def values(self, pointer: str) -> Iterator[tuple[DataPath, Any]]:
        """What a pointer names, except what the schema has refused: one fault gives one finding."""
        for base, record in self.document.records():
            for path, value in select(record, pointer, base):
                if not (self.flawed and any(path[:length] in self.flawed for length in range(len(path) + 1))):
                    yield path, value

    def texts(self, pointer: str) -> Iterator[tuple[DataPath, str]]:
        return ((path, value) for path, value in self.values(pointer) if isinstance(value, str))

    def text(self, pointer: str) -> str | None:
        return next((text for _, text in self.texts(pointer)), None)

    def fill_template(self, template: str, first: int | None = None) -> str | None:
        """A template with each `{/pointer}` replaced by that field, or None when one has no valid text."""
        values = {pointer: self.text(pointer) for pointer in _SLOT.findall(template)}
        return None if None in values.values() else _SLOT.sub(lambda slot: str(values[slot[1]])[:first], template)

    def sections(self, name: str) -> list[Section]:
        return self.document.outline.named(name, *self.profile.section_aliases.get(name, ()))

    def beside(self, glob: str) -> list[Document]:
        """The Markdown files at a path from this file's folder, whether or not they can be read."""
        paths = self.folder.matching(glob)
        self._beside |= {path: self.workspace.open(path, _PROSE) for path in paths if path not in self._beside}
        return [self._beside[path] for path in paths]

    @cached_property
    def companions(self) -> list[Document]:
        return [document for glob in self.profile.companions for document in self.beside(glob)]
