"""Going from a reference to the file that it names, and from a file's name to its references."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.source import Span
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.engine.uses import incoming_links, uses_of
from advisorlint.lsp.cursor.focus import Focus, is_value_of


class Location(NamedTuple):
    path: FilePath
    span: Span


def named_files(focus: Focus) -> tuple[list[FileSummary], str]:
    """Return the files that the word names, and the field that has the name. The word may be that field itself."""
    if focus.link:
        if focus.link.is_external(focus.word.text):
            return [], ""
        resolution = focus.collection.targets_of(focus.link).find(focus.link, focus.word.text)
        return resolution.targets, resolution.lookup.field
    for incoming in incoming_links(focus.summary, focus.surroundings):
        for lookup in incoming.link.to:
            if lookup.field in focus.summary.values and is_value_of(lookup.field, focus.word, focus.document):
                return [focus.summary], lookup.field
    return [], ""


def definitions(focus: Focus) -> Iterator[Location]:
    """Yield the place where each file that the word names has that name."""
    targets, field = named_files(focus)
    for target in targets:
        document = focus.collection.context(target).document
        # A name that is taken from a folder is shown in a field that repeats it.
        values = target.values.get(field) or _values_equal_to(focus.word.text, target)
        entries = [entry for data_path, _ in values if (entry := document.entry(data_path))]
        yield Location(target.path, entries[0].value if entries else Span(0, 0))


def _values_equal_to(text: str, summary: FileSummary) -> list[tuple[tuple[str | int, ...], str]]:
    return [(path, value) for values in summary.values.values() for path, value in values if value == text]


def references(focus: Focus) -> list[Location]:
    """Return the references to the files that the word names, by any of their names."""
    targets, _ = named_files(focus)
    uses = [use for target in targets for use in uses_of(target, focus.surroundings)]
    return sorted({Location(use.reference.path, use.document.span(use.reference.location)) for use in uses})
