"""Checks that compare one field across the files of a collection."""

from collections.abc import Iterator
from itertools import islice

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_value
from advisorlint.checks.cross_file.collection import Collection, list_paths
from advisorlint.checks.cross_file.link import Lookup
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import Text, TextField
from advisorlint.checks.registry import check
from advisorlint.disk.globs import cached_glob

_ENOUGH_TO_LIST = 4  # A long list of duplicates must cost no more than a short one.


@check("collection", public=True)
def unique(
    summary: FileSummary, collection: Collection, *, field: TextField, any_case: bool = False
) -> Iterator[Diagnostic]:
    """No other file of the collection may have the same text or whole number in a field.

    Options:
        field: The field.
        any_case: Whether letter case is ignored.
    """
    lookup = Lookup(field, "any-case" if any_case else "exact")
    index = collection.index(lookup)
    for path, text in summary.values[field]:
        sharing = (other for other in index.get(lookup.key(text), ()) if other is not summary and not other.is_excluded)
        if others := list(islice(sharing, _ENOUGH_TO_LIST)):
            key = collection.context(summary).document.name(path)
            message = f"{key} is {format_value(text)} in {list_paths(others)} too"
            yield Diagnostic(message, DataLocation(path), "give each its own")


@check("collection", public=True)
def majority_value(
    summary: FileSummary, collection: Collection, *, field: TextField, only: Text | None = None
) -> Iterator[Diagnostic]:
    """If more than half of the files in the collection have the same value in a field, this file must have it too.

    Options:
        field: The field.
        only: Check only files whose path ends in this glob.
    """
    if only and not cached_glob(only).matches(summary.path):
        return
    counts = collection.value_counts(field)
    for usual, count in counts.most_common(1):
        for path, text in summary.values[field]:
            if 2 * count > counts.total() and text != usual and path not in summary.invalid_paths:
                key = collection.context(summary).document.name(path)
                message = f"{key} is {format_value(text)}, but most files beside it have {format_value(usual)}"
                yield Diagnostic(message, DataLocation(path), f"write {format_value(usual)}, or move this file")
