"""The check that a reference uses its target's name, where the file's name does not count."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_value
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Lookup
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.checks.options import NonEmpty, Text, TextField
from advisorlint.checks.registry import check
from advisorlint.schema import fixes


@check("collection")
def not_named_by_file(
    summary: FileSummary, collection: Collection, *, field: TextField, name: TextField, endings: NonEmpty[Text]
) -> Iterator[Diagnostic]:
    """A reference must not be the file name of a file that has another name.

    Options:
        field: The field with the references.
        name: The field with a file's name.
        endings: What follows the reference in a file's name.
    """
    for path, text in summary.values[field]:
        if text in collection.index(Lookup(name)):
            continue
        file_names = [text + ending for ending in endings]
        for other in without_excluded(collection.summaries):
            if other.path.name in file_names and other.texts(name):
                document = collection.context(summary).document
                real_name = other.texts(name)[0]
                message = f"{format_value(text)} is only the file's name: {other.path.display} is called "
                fix = fixes.replace_value(document, path, text, real_name)
                yield Diagnostic(
                    message + format_value(real_name),
                    DataLocation(path),
                    f"write {format_value(real_name)}",
                    fix and fix._replace(safe=False),
                )
                break
