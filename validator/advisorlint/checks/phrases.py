"""Finding words and phrases in prose."""

import re
from functools import lru_cache

# Emphasis marks and a line break, even inside a block quote, may come between the words of a phrase.
_GAP = r"(?:[ \t\u00a0*_]|&nbsp;|\n[ \t>]*+)++"
_GAP_WITH_BACKTICKS = rf"(?:`|{_GAP})++"


@lru_cache(maxsize=1024)
def any_of(phrases: tuple[str, ...], *, any_case: bool = False, backticks: bool = False) -> re.Pattern[str]:
    """Return a pattern that matches any of the phrases as whole words, which may be in `backticks`."""
    gap = _GAP_WITH_BACKTICKS if backticks else _GAP
    longest_first = sorted(filter(str.strip, phrases), key=len, reverse=True)
    alternatives = [_phrase_pattern(phrase, gap, any_case=any_case) for phrase in longest_first]
    return re.compile("|".join(alternatives) or "(?!)")


def _phrase_pattern(phrase: str, gap: str, *, any_case: bool) -> str:
    words = gap.join(map(re.escape, phrase.split()))
    first_letter, rest = "", words
    if words[:1].isalnum():
        # Start with a plain letter, and only then look back, so that the search can skip ahead.
        first_letter, rest = words[0], r"(?<![^\W_].)" + words[1:]
    if phrase[-1:].isalnum():
        rest += r"(?![^\W_])"
    if not any_case:
        return first_letter + rest
    cases = dict.fromkeys([first_letter, first_letter.lower(), first_letter.upper()])
    return "|".join(f"{letter}(?i:{rest})" for letter in cases)


def as_words(matched: str, *, backticks: bool = False) -> str:
    """Return a match of `any_of` with single spaces for its gaps."""
    if backticks:
        matched = matched.replace("`", " ")
    words = (word.strip("_") for word in re.split(r"[\s*>]+", matched))
    return " ".join(filter(None, words))
