"""Which known name a wrong one was meant to be."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

_NEIGHBOURS = 40
_SEPARATORS = re.compile(r"[\s_-]+")


def _plain(name: str) -> str:
    return _SEPARATORS.sub("", name.casefold())


def _distance(one: str, other: str, most: int) -> int:
    """Typing slips between two words, or more than `most`."""
    if abs(len(one) - len(other)) > most or len(set(one) - set(other)) > most:
        return most + 1
    from rapidfuzz.distance import OSA  # Clean files rarely come this far.

    return int(OSA.distance(one, other, score_cutoff=most))


def _holds(name: str, part: str) -> bool:
    return part in name if len(part) > 3 else name.startswith(part)


class Names:
    """A set of names to suggest from. Letter case and separators never count as a difference."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_plain = {_plain(name): name for name in sorted(names, reverse=True)}

    @cached_property
    def _orders(self) -> tuple[list[str], list[str]]:
        return sorted(self._by_plain), sorted(plain[::-1] for plain in self._by_plain)

    def _candidates(self, plain: str) -> list[str]:
        """A slip leaves the start or the end of a word intact, so a long list is searched only around those."""
        forward, backward = self._orders
        if len(forward) <= 4 * _NEIGHBOURS:
            return forward

        def around(order: list[str], word: str) -> list[str]:
            index = bisect_left(order, word)
            return order[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]

        return around(forward, plain) + [word[::-1] for word in around(backward, plain[::-1])]

    def _within(self, plain: str, most: int) -> str | None:
        scores = [(_distance(plain, other, most), other) for other in self._candidates(plain)]
        distance, best = min(scores, default=(most + 1, ""))
        return self._by_plain[best] if distance <= most else None

    def respelling(self, word: str) -> str | None:
        """The name that differs from `word` in nothing but letter case and separators."""
        return self._by_plain.get(_plain(word))

    def correct_typo(self, word: str) -> str | None:
        """The name that `word` is a slip of: close enough to act on."""
        plain = _plain(word)
        return self._by_plain.get(plain) or self._within(plain, 0 if len(plain) < 3 else 1 if len(plain) < 9 else 2)

    def nearest(self, word: str) -> str | None:
        """The name that is worth a "did you mean"."""
        plain = _plain(word)
        holders = [other for other in self._candidates(plain) if len(plain) > 2 and _holds(other, plain)]
        longer = self._by_plain[holders[0]] if len(holders) == 1 else None
        return self.correct_typo(word) or longer or self._within(plain, min(3, len(plain) // 3))
