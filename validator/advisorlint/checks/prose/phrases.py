"""Finding words and phrases in prose."""

import re
from functools import lru_cache

# Emphasis marks and a line break, even inside a block quote, may come between the words of a phrase.
_GAP = r"(?:[ \t\u00a0*_]|&nbsp;|\n[ \t>]*+)++"
_GAP_WITH_BACKTICKS = rf"(?:`|{_GAP})++"
_NOT_INSIDE_A_WORD = r"(?<![^\W_]{2})"  # Of the character that was just matched.


@lru_cache(maxsize=1024)
def any_of(phrases: tuple[str, ...], *, any_case: bool = False, backticks: bool = False) -> re.Pattern[str]:
    """Return a pattern that matches any of the phrases as whole words, which may be in `backticks`."""
    gap = _GAP_WITH_BACKTICKS if backticks else _GAP
    longest_first = sorted(filter(str.strip, phrases), key=len, reverse=True)
    if not longest_first:
        return re.compile("(?!)")
    # The pattern starts with a set of characters, and only then looks back, so that the search can skip ahead.
    initials = "".join(phrase.lstrip()[0] for phrase in longest_first)
    if any_case:
        initials += initials.lower() + initials.upper()
    rests = "|".join(_after_initial(phrase, gap) for phrase in longest_first)
    return re.compile(f"[{re.escape(initials)}]{_NOT_INSIDE_A_WORD}(?{'i' if any_case else ''}:{rests})")


@lru_cache
def word_before_any_of(word: str, followers: tuple[str, ...]) -> re.Pattern[str]:
    """Return what `any_of` would for these phrases, in a form that is far quicker to compile."""
    endings = "|".join(_as_pattern(follower, _GAP) for follower in sorted(followers, key=len, reverse=True))
    initial = re.escape(word[0])
    return re.compile(f"{initial}{_NOT_INSIDE_A_WORD}{_after_initial(word, _GAP)}{_GAP}(?:{endings})")


def _after_initial(phrase: str, gap: str) -> str:
    """Return a pattern for the rest of a phrase, once its first character has been matched."""
    initial = re.escape(phrase.lstrip()[0])
    return f"(?<={initial}){_as_pattern(phrase, gap).removeprefix(initial)}"


def _as_pattern(phrase: str, gap: str) -> str:
    words = gap.join(map(re.escape, phrase.split()))
    return words + r"(?![^\W_])" if phrase[-1].isalnum() else words


def as_words(matched: str, *, backticks: bool = False) -> str:
    """Return a match of `any_of` with single spaces for its gaps."""
    if backticks:
        matched = matched.replace("`", " ")
    words = (word.strip("_") for word in re.split(r"[\s*>]+", matched))
    return " ".join(filter(None, words))
