"""Find the known name that a misspelt one was meant to be."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from advisorlint.base.lazy_regex import lazy_regex

_SEARCH_RADIUS = 40  # How many names to compare on each side of a word's position in a sorted list.
_SEPARATORS = lazy_regex(r"[\s_-]+")


class Names:
    """A set of names to suggest from. Letter case and separators never count as a difference."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_normalised = {_normalise(name): name for name in sorted(names, reverse=True)}

    def respelling(self, word: str) -> str | None:
        """Return the name that differs from `word` only in letter case and separators."""
        return self._by_normalised.get(_normalise(word))

    def correct_typo(self, word: str) -> str | None:
        """Return the name that `word` is a typo of. The match is close enough to offer a fix."""
        normalised = _normalise(word)
        return self._by_normalised.get(normalised) or self._closest(normalised, _most_typos(normalised))

    def nearest(self, word: str) -> str | None:
        """Return the name that is worth a "did you mean". The match may be too loose for a fix."""
        normalised = _normalise(word)
        limit = min(3, len(normalised) // 3)
        return self.correct_typo(word) or self._only_expansion(normalised) or self._closest(normalised, limit)

    def _only_expansion(self, word: str) -> str | None:
        """Return the name that `word` is short for, if there is exactly one."""
        expansions = [name for name in self._candidates(word) if _is_short_for(word, name)]
        return self._by_normalised[expansions[0]] if len(expansions) == 1 else None

    def _closest(self, word: str, limit: int) -> str | None:
        """Of equally close names, the first in the alphabet."""
        names = self._candidates(word)
        first_two = list(islice((name for name in names if _may_be_within(limit, word, name)), 2))
        if not first_two:
            return None
        if len(first_two) == 1 and (first_two[0].startswith(word) or word.startswith(first_two[0])):
            return self._by_normalised[first_two[0]]
        # Few words but typos get this far, so most runs do not pay for the import.
        from rapidfuzz import distance, process

        match = process.extractOne(word, sorted(names), scorer=distance.OSA.distance, score_cutoff=limit)
        return self._by_normalised[match[0]] if match else None

    def _candidates(self, word: str) -> list[str]:
        """Return the names to compare. In a long list, those are the ones that start or end as `word` does."""
        if len(self._sorted) <= 4 * _SEARCH_RADIUS:
            return self._sorted
        similar_start = _names_around(word, self._sorted)
        similar_end = [name[::-1] for name in _names_around(word[::-1], self._sorted_backwards)]
        return similar_start + similar_end

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._by_normalised)

    @cached_property
    def _sorted_backwards(self) -> list[str]:
        return sorted(name[::-1] for name in self._by_normalised)


def _normalise(name: str) -> str:
    return _SEPARATORS.sub("", name.casefold())


def _most_typos(word: str) -> int:
    if len(word) < 3:
        return 0
    return 1 if len(word) < 9 else 2


def _is_short_for(word: str, name: str) -> bool:
    if len(word) < 3:
        return False
    return name.startswith(word) if len(word) == 3 else word in name


def _names_around(word: str, sorted_names: list[str]) -> list[str]:
    index = bisect_left(sorted_names, word)
    return sorted_names[max(0, index - _SEARCH_RADIUS) : index + _SEARCH_RADIUS]


def _may_be_within(limit: int, first: str, second: str) -> bool:
    """A typo changes the length by at most one. At worst it also adds one letter and loses another."""
    if abs(len(first) - len(second)) > limit:
        return False
    return len(set(first).difference(second)) <= limit and len(set(second).difference(first)) <= limit
