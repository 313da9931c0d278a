"""Following a reference to the file that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.source import Span
from advisorlint.checks.collection import Collection
from advisorlint.checks.summary import FileSummary
from advisorlint.lsp.focus import Focus


class Location(NamedTuple):
    path: FilePath
    span: Span


def definitions(focus: Focus) -> Iterator[Location]:
    """Yield the place where each file that the word names has that name."""
    if focus.link:
        resolution = focus.collection.targets_of(focus.link).find(focus.link, focus.word.text)
        for target in resolution.targets:
            yield _location_of_field(target, resolution.lookup.field, focus.collection)


def _location_of_field(summary: FileSummary, field: str, collection: Collection) -> Location:
    document = collection.context(summary).document
    for data_path, _ in summary.values.get(field, ()):
        if entry := document.entry(data_path):
            return Location(summary.path, entry.value)
    return Location(summary.path, Span(0, 0))
