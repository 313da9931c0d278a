"""Files that are checked against each other, as an index of their summaries."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.link import Link, Lookup
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.disk.files import Files

_FILES_SHOWN = 3


class Resolution(NamedTuple):
    """The files that a name means, and the lookup that found them."""

    lookup: Lookup
    targets: list[FileSummary]  # Without excluded files, which never cause a finding in another file.
    is_found: bool  # Also true if it means only excluded files.


class _Holders(NamedTuple):
    """The files that a link's lookup finds under one key."""

    link: Link
    lookup: Lookup
    key: str


class Collection:
    """The files of one kind under one root, with indexes that are built as they are needed.

    `targets_of(link)` gives the collection in which a link's references are looked up. `context(summary)` reads a file
    again, so call it only once there is something to report.
    """

    def __init__(
        self,
        root: FilePath,
        summaries: list[FileSummary],
        files: Files,
        *,
        targets_of: Callable[[Link], "Collection"],
        context: Callable[[FileSummary], FileContext],
    ) -> None:
        self.root = root
        self.summaries = summaries
        self.files = files
        self.targets_of = targets_of
        self.context = context
        self.spans_folders = False  # If so, a name means a file at the referrer's own root before any other.
        self._indexes: dict[Lookup, dict[str, list[FileSummary]]] = {}
        self._value_counts: dict[str, Counter[str]] = {}
        self._suggestions: dict[Link, Names] = {}
        self._back_references: dict[_Holders, dict[str, list[FileSummary]]] = {}
        self.former_names: dict[Link, dict[str, tuple[FileSummary, ...]]] = {}  # Filled by `former_names.py`.
        self._resolutions: dict[tuple[Link, str], Resolution] = {}

    @cached_property
    def broken(self) -> list[FileSummary]:
        """The files that gave no data, or that lack a required field. An excluded one holds nothing back."""
        included = without_excluded(self.summaries)
        return [summary for summary in included if summary.is_unreadable or summary.missing_fields]

    def index(self, lookup: Lookup) -> dict[str, list[FileSummary]]:
        if lookup not in self._indexes:
            index = self._indexes[lookup] = {}
            for summary in self.summaries:
                for key in summary.keys(lookup):
                    index.setdefault(key, []).append(summary)
        return self._indexes[lookup]

    def value_counts(self, field: str) -> Counter[str]:
        """How many files have each value, without the excluded ones."""
        if field not in self._value_counts:
            included = without_excluded(self.summaries)
            self._value_counts[field] = Counter(text for summary in included for text in set(summary.texts(field)))
        return self._value_counts[field]

    def resolve(self, link: Link, text: str) -> Resolution:
        """The first lookup that matches decides. With no match, there are no targets."""
        if (link, text) not in self._resolutions:
            self._resolutions[link, text] = self._resolve(link, text)
        return self._resolutions[link, text]

    def _resolve(self, link: Link, text: str) -> Resolution:
        for lookup in link.to:
            if targets := without_excluded(self._look_up(lookup, text)):
                return Resolution(lookup, targets, is_found=True)
        return self.find(link, text)._replace(targets=[])

    def find(self, link: Link, text: str) -> Resolution:
        """As `resolve`, but with excluded files too."""
        for lookup in link.to:
            if targets := self._look_up(lookup, text):
                return Resolution(lookup, targets, is_found=True)
        return Resolution(link.to[-1], [], is_found=False)

    def may_mean_excluded_file(self, link: Link, text: str) -> bool:
        return any(target.is_excluded for lookup in link.to for target in self._look_up(lookup, text))

    def _look_up(self, lookup: Lookup, text: str) -> list[FileSummary]:
        key, index = lookup.key(text), self.index(lookup)
        if lookup.match != "part" or not key:
            return index.get(key, [])
        containing = (summary for name, summaries in index.items() if key in name for summary in summaries)
        return list(dict.fromkeys(containing))

    def names(self, link: Link) -> set[str]:
        """Everything that a reference may say."""
        return {name for lookup in link.to for summary in self.summaries for name in summary.texts(lookup.field)}

    def suggestions(self, link: Link) -> Names:
        if link not in self._suggestions:
            self._suggestions[link] = Names(self.names(link))
        return self._suggestions[link]

    def referring_back(self, link: Link, summary: FileSummary, text: str) -> Iterator[FileSummary]:
        """The other files that `text` means and that refer to `summary` in turn."""
        lookup = self.resolve(link, text).lookup
        holders = _Holders(link, lookup, lookup.key(text))
        if holders not in self._back_references:
            self._back_references[holders] = self._index_by_referenced_name(holders)
        for name in summary.names(link):
            referrers = self._back_references[holders].get(link.to[0].key(name), ())
            yield from (other for other in referrers if other is not summary)

    def _index_by_referenced_name(self, holders: _Holders) -> dict[str, list[FileSummary]]:
        """Only these files are indexed, so that checking one file does not cost as much as checking them all."""
        index: dict[str, list[FileSummary]] = {}
        summaries = self.index(holders.lookup).get(holders.key, [])
        for summary in without_excluded(summaries) or summaries:  # A backup does not speak for its original.
            for name in summary.referenced_names(holders.link):
                index.setdefault(holders.link.to[0].key(name), []).append(summary)
        return index


def list_paths(summaries: list[FileSummary]) -> str:
    paths = [summary.path.display for summary in summaries[:_FILES_SHOWN]]
    return join_words([*paths, "others"] if len(summaries) > _FILES_SHOWN else paths)
