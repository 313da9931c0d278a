"""Listing only so many findings for one file. The rest still count, and are still fixed and baselined."""

from collections import Counter

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic, split_off
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count

MOST_PER_FILE = 1000


def split_off_overflow(diagnostics: list[Diagnostic]) -> tuple[list[Diagnostic], Counter[FilePath]]:
    """The diagnostics to list, and how many more each file has. The most severe are listed, and then the first."""
    if len(diagnostics) <= MOST_PER_FILE:
        return diagnostics, Counter()
    counts: Counter[FilePath] = Counter()
    listed_ids = set()
    for diagnostic in sorted(diagnostics, key=lambda diagnostic: SEVERITIES.index(diagnostic.severity)):
        counts[diagnostic.region.path] += 1
        if counts[diagnostic.region.path] <= MOST_PER_FILE:
            listed_ids.add(id(diagnostic))
    listed, omitted = split_off(lambda diagnostic: id(diagnostic) not in listed_ids, diagnostics)
    return listed, Counter(diagnostic.region.path for diagnostic in omitted)


def overflow_note(path: FilePath, count: int) -> str:
    return f"{path.display} has {format_count(count, 'more finding')}; only {MOST_PER_FILE:,} in one file are listed."
