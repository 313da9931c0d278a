"""The globs that manifests use to name files. They match the last names of a path."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath

# Paths are matched from their end, so these are written for reversed text.
_REVERSED_WILDCARDS = {"**/": "(?:/[^/]+)*", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_GLOB_TOKEN = lazy_regex(r"\*\*/?|(?P<leading_star>(?<![^/])\*)|.", re.DOTALL)


class Glob:
    """One or more alternative patterns. `*` and `?` match within a name, and `**` matches any number of folders."""

    def __init__(self, *patterns: str, any_case: bool = False) -> None:
        self.patterns = patterns
        self._any_case = any_case
        # Most paths are settled by their name, and then no regular expression is compiled.
        folded = [pattern.lower() for pattern in patterns] if any_case else patterns
        self._endings = tuple(map(_literal_ending, folded))
        self._whole_names = {pattern for pattern in folded if pattern == _literal_ending(pattern)}
        self._suffixes = tuple(pattern[1:] for pattern in folded if pattern == "*" + _literal_ending(pattern))

    def matches(self, path: str) -> bool:
        name = path.rpartition(os.sep)[2]
        if self._any_case:
            name = name.lower()
        if not name.endswith(self._endings):
            return False
        if name in self._whole_names or name.endswith(self._suffixes):
            return True
        return self._regex.match(_reversed(path)) is not None

    def roots(self, path: FilePath) -> Iterator[FilePath]:
        """The folders from which a pattern leads to this path, the nearest first."""
        if self.matches(path):
            yield from (folder for folder in path.parents if self._regex.fullmatch(path.relative_to(folder)[::-1]))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        alternatives = "|".join(map(_reversed_regex, self.patterns)) or "(?!)"
        flags = "si" if self._any_case else "s"
        return re.compile(f"(?{flags}:{alternatives})(?![^/])")


@lru_cache(maxsize=1024)
def cached_glob(*patterns: str, any_case: bool = False) -> Glob:
    """For patterns that are matched against one file after another."""
    return Glob(*patterns, any_case=any_case)


def spanned_folders(patterns: Sequence[str], path: FilePath, project: FilePath) -> tuple[FilePath, list[FilePath]]:
    """The folders below which the patterns lead to files like this one, and first the folder that holds them all."""
    start = next(cached_glob(*patterns, any_case=True).roots(path), path.parent)
    folders = set()
    for pattern in patterns:
        fixed_names = takewhile(lambda name: name == _literal_ending(name), pattern.split("/")[:-1])
        is_at_any_depth = (pattern.startswith("**/") or "/" not in pattern) and start.is_within(project)
        folders.add(project if is_at_any_depth else start.resolve("/".join(fixed_names)))
    outermost_first = sorted(folders, key=lambda folder: (len(folder), folder))
    outermost, *others = outermost_first
    holds_the_others = all(other.is_within(outermost) for other in others)
    common_folder = outermost if holds_the_others else start
    return common_folder, outermost_first


def _literal_ending(pattern: str) -> str:
    """The end of the last name, after its wildcards."""
    return pattern[max(map(pattern.rfind, "*?/")) + 1 :]


def _reversed(path: str) -> str:
    return path.replace(os.sep, "/")[::-1]


def _reversed_regex(pattern: str) -> str:
    """Matching backward lets the regular expression stop at the first name that differs."""
    pieces = []
    for token in _GLOB_TOKEN.finditer(pattern):
        if token["leading_star"]:
            pieces.append("[^/]*+")  # It takes all that is left of the name, so it need never give any back.
        else:
            pieces.append(_REVERSED_WILDCARDS.get(token[0]) or re.escape(token[0]))
    return "".join(reversed(pieces))
