"""The check that a file's name does not contradict its reference."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.wording import format_value
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.resolving import at_reference, resolve_all
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.checks.options import AnyLink, Regex
from advisorlint.checks.registry import check


@check("collection")
def filed_under(summary: FileSummary, collection: Collection, *, link: AnyLink, after: Regex) -> Iterator[Diagnostic]:
    """A file's name must not go on with the name of another file than the one that it refers to.

    Options:
        link: The name of one of the format's `links`.
        after: A regular expression for the start of the file's name, which comes before the other name.
    """
    start = re.match(after, summary.path.name)
    if start is None:
        return
    words = summary.path.name[start.end() :].rpartition(".")[0].split("-")
    for reference, (_, targets, _) in resolve_all(summary, collection, link):
        own_name = targets[0].name(link) if len(targets) == 1 else None
        filed_name = _longest_name(words, collection.targets_of(link), link)
        if own_name and filed_name and filed_name != own_name:
            message = f"this means {format_value(own_name)}, but the file is named after {format_value(filed_name)}"
            help_text = f"put {own_name} in the file's name, or correct this reference"
            yield at_reference(Diagnostic(message, help=help_text), reference, summary, collection)


def _longest_name(words: list[str], candidates: Collection, link: Link) -> str | None:
    """Return the longest name that the words start with, as one name may be the start of another."""
    lookup = link.to[0]
    for count in range(len(words), 0, -1):
        name = "-".join(words[:count])
        if without_excluded(candidates.index(lookup).get(lookup.key(name), [])):
            return name
    return None
