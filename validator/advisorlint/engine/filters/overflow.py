"""Listing only so many findings for one file. The rest still count, and are still fixed and baselined."""

from collections import Counter

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic, split_off
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.wording import format_count

MOST_PER_FILE = 1000


class Listing(Record):
    diagnostics: list[Diagnostic]
    omitted_counts: Counter[FilePath]

    @property
    def notes(self) -> list[str]:
        """One for each file that has more."""
        reason = f"only {MOST_PER_FILE:,} in one file are listed"
        return [
            f"{path.display} has {format_count(count, 'more finding')}; {reason}."
            for path, count in self.omitted_counts.items()
        ]


def split_off_overflow(diagnostics: list[Diagnostic]) -> Listing:
    """Of a file's diagnostics, the most severe are listed, and among equals the first."""
    if len(diagnostics) <= MOST_PER_FILE:
        return Listing(diagnostics=diagnostics, omitted_counts=Counter())
    counts: Counter[FilePath] = Counter()
    listed_ids = set()
    for diagnostic in sorted(diagnostics, key=lambda diagnostic: SEVERITIES.index(diagnostic.severity)):
        counts[diagnostic.region.path] += 1
        if counts[diagnostic.region.path] <= MOST_PER_FILE:
            listed_ids.add(id(diagnostic))
    listed, omitted = split_off(lambda diagnostic: id(diagnostic) not in listed_ids, diagnostics)
    return Listing(diagnostics=listed, omitted_counts=Counter(diagnostic.region.path for diagnostic in omitted))
