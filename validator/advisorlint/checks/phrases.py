"""Finding words and quotations in prose."""

import re
from collections.abc import Callable
from functools import lru_cache

from advisorlint.base.source import Span

# Emphasis marks and a line break, even inside a block quote, may come between the words of a phrase.
_GAP = r"(?:[ \t\u00a0*_]|&nbsp;|\n[ \t>]*+)++"
_MARK = re.compile('["“”„]')


@lru_cache(maxsize=1024)
def any_of(phrases: tuple[str, ...], any_case: bool = False) -> re.Pattern[str]:
    """Matches any of the phrases as whole words."""

    def pattern(phrase: str) -> str:
        words = _GAP.join(map(re.escape, phrase.split()))
        first, rest = (words[0], r"(?<![^\W_].)" + words[1:]) if words[:1].isalnum() else ("", words)
        rest += r"(?![^\W_])" * phrase[-1:].isalnum()
        # Each choice starts with a plain letter, and only then looks back, so that the search can skip ahead.
        cases = dict.fromkeys([first, first.lower(), first.upper()])
        return "|".join(f"{letter}(?i:{rest})" for letter in cases) if any_case else first + rest

    longest_first = sorted(filter(str.strip, phrases), key=len, reverse=True)
    return re.compile("|".join(map(pattern, longest_first)) or "(?!)")


def earliest(text: str, phrase: str) -> int:
    """No match of the phrase, in any letter case, starts before this. Bytes are far quicker than a pattern."""
    haystack, needle = (one.encode("ascii", "replace").lower() for one in (text, phrase.strip().partition(" ")[0]))
    return max(0, haystack.find(needle))


def as_words(found: str) -> str:
    """A match of `any_of` with single spaces for its gaps."""
    return " ".join(word.strip("_") for word in re.split(r"[\s*>]+", found) if word.strip("_"))


def quotations(text: str, within: Span, in_code: Callable[[int], bool] | None = None) -> list[Span]:
    """The outermost pairs of double quotes in one paragraph, in order. A mark with no partner quotes nothing."""
    pairs: list[Span] = []
    opened: list[int] = []
    for mark in _MARK.finditer(text, *within):
        at = mark.start()
        if in_code and in_code(at):
            continue
        before = text[at - 1] if at > within.start else " "
        after = text[at + 1] if at + 1 < within.end else " "
        if mark[0] == '"':  # A straight mark says which it is only by its neighbours. 6" is inches.
            starts_word = (before.isspace() or before in "([{") and not after.isspace()
            closes = bool(opened) and not starts_word
            opens = not closes and not before.isalnum()
        else:
            closes = bool(opened) and (mark[0] == "”" or (mark[0] == "“" and text[opened[-1]] == "„"))
            opens = not closes and mark[0] != "”"
        if opens:
            opened.append(at)
        elif closes:
            start = opened.pop()
            while pairs and pairs[-1].start > start:
                pairs.pop()
            pairs.append(Span(start, at + 1))
    return pairs
