"""Telling the English pronouns I, me, my, mine and myself from words that are spelt like them."""

import re
from typing import NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.own_words import MASK

# Three searches that each start with one plain letter are several times quicker than one search with three choices.
_SPELLINGS = (
    lazy_regex(r"I(?<![^\W_].)(?:['’](?:m|ve|d|ll))?(?![^\W_])"),
    lazy_regex(r"m(?<![^\W_].)(?:yself|y|e|ine)(?![^\W_])"),
    lazy_regex(r"M(?<![^\W_].)(?:yself|y|e|ine|Y)(?![^\W_])"),
)
_TOKEN = lazy_regex(r"[^\W_]++(?:['’-][^\W_]++)*+|\S")
_JOINED_BEFORE = lazy_regex(r"(?:\w[-–/_.&'’]|[/@#$\\=<])\Z")
_JOINED_AFTER = lazy_regex(r"[-–/_.&@'’]\w|[-/](?:\s|\Z)")
_ROMAN_NUMERAL = lazy_regex(r"II+|I?[VX]I*")
_AFTER_AN_ASIDE = lazy_regex(r"\s*+,[^,.;:]{1,40},\s++(?!(?:a|an|the|and|or|is|by|which|in)\b)[a-z]")
_WINDOW = 60  # How many characters are read on each side of a word.


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NUMBERED_THINGS = _words(
    "act annex appendix article basel book canto category chapter class division episode exhibit figure form formula "
    "fund generation grade group letter level mark model option part phase pillar plate round scene schedule section "
    "series stage step system table theorem tier title track type unit vatican version volume war"
)
_RULERS = _words(
    "abbas albert alexander alfonso baldwin basil carlos catherine charles christian clement constantine cyrus darius "
    "david edward elizabeth faisal ferdinand francis frederick george gregory gustav haakon henry innocent isabella "
    "ivan james john joseph justinian leo leopold louis manuel mary maximilian mehmed murad napoleon nicholas otto "
    "paul pedro peter philip pius ptolemy ramesses richard robert selim seti suleiman theodosius umberto victor "
    "wilhelm william xerxes"
)
_NOUNS_AFTER_A_NUMERAL = _words("error trial study diabetes cancer clinical evidence civilisation civilization")
_DETERMINERS = _words("a an the this that each every any another one no its his her their your our whose")
# None of these can follow the subject "I", or "my".
_NOT_AFTER_I = _words(
    "a an the and or nor of in on at to for from with by as through versus vs is isn't has hasn't does doesn't are "
    "which that who where when but if into about"
)
_AFTER_I_DESPITE_FINAL_S = _words("was always sometimes perhaps thus nevertheless afterwards focus bias")
_ASIDES = frozenset({"for one", "at first", "at once", "at least", "in turn", "in fact"})
_BEFORE_FINAL_I = _words("am was do did have had would will can could should than nor")
_PRONOUNS = _words("i me my mine myself we us our")

_KINDS_OF_MINE = _words("gold coal land salt copper silver diamond iron tin data strip naval lithium uranium")
_NOUNS_AFTER_MINE = _words("safety shaft shafts worker workers owner owners field fields site sites closures")
_BEFORE_PRONOUN_MINE = _words(
    "is was are were be been isn't wasn't not than like unlike as from with and or all to remains remained became "
    "longer it them against beside for on in but"
)
_AFTER_PRONOUN_MINE = _words(
    "is was are were isn't wasn't has had does did will would can could came went took says goes comes to alone too "
    "and but or because when as at in than only now never always"
)


class _Neighbours(NamedTuple):
    """The nearest tokens on each side of a word, in its sentence. A token is a word or a mark, or else empty."""

    second_previous: str
    previous: str
    following: str
    second_following: str


def possible_pronouns(text: str, within: Span) -> list[re.Match[str]]:
    """Return the words that are spelt like a pronoun of the first person, in order."""
    matches = [match for spelling in _SPELLINGS for match in spelling.finditer(text, *within)]
    return sorted(matches, key=lambda match: match.start())


def _neighbours(text: str, word: Span, sentence_start: int) -> _Neighbours:
    before = ["", "", *_TOKEN.findall(text, max(sentence_start, word.start - _WINDOW), word.start)]
    after = [*_TOKEN.findall(text, word.end, word.end + _WINDOW), "", ""]
    return _Neighbours(*(token.replace("’", "'") for token in before[-2:] + after[:2]))


def is_numeral_or_word_part(text: str, offset: int, sentence_start: int) -> bool:
    """Return whether what comes before the `I` at an offset shows that it is no pronoun."""
    word = Span(offset, offset + 1)
    return _is_joined(text, word) or _follows_a_numbered_thing(_neighbours(text, word, sentence_start))


def is_pronoun(text: str, word: Span, sentence_start: int, *, in_heading: bool) -> bool:
    """Return whether one of the `possible_pronouns` stands for the speaker."""
    if _is_joined(text, word):
        return False
    written = text[word.start : word.end]
    around = _neighbours(text, word, sentence_start)
    if _is_in_list_of_pronouns(around) or (not in_heading and _is_in_title(written, around)):
        return False
    if written == "I":
        if around.following == "," and not _follows_a_numbered_thing(around):
            is_in_series = _ROMAN_NUMERAL.fullmatch(around.second_following) or around.previous.istitle()
            return not is_in_series and _AFTER_AN_ASIDE.match(text, word.end) is not None
        return _is_pronoun_i(around)
    if written.lower() == "mine":
        return _is_pronoun_mine(around)
    if written.lower() == "my":
        return around.following not in ("", ",", ".", "!", ")") and around.following not in _NOT_AFTER_I
    return written.lower() != "me" or around.previous.lower() not in ("the", "a")


def _is_joined(text: str, word: Span) -> bool:
    """Return whether the word is part of a longer one, a path or an address: I/O, me-too, about.me."""
    joined_before = _JOINED_BEFORE.search(text, max(word.start - 2, 0), word.start)
    return bool(joined_before or _JOINED_AFTER.match(text, word.end))


def _is_in_list_of_pronouns(around: _Neighbours) -> bool:
    """Return whether the word is only mentioned, as in "avoid I, me and my"."""
    is_listed_before = around.following in (",", "or") and around.second_following.lower() in _PRONOUNS
    is_listed_after = around.previous in (",", "or") and around.second_previous.lower() in _PRONOUNS
    if is_listed_after:
        return not around.following.isalpha() or around.following in _NOT_AFTER_I
    return is_listed_before and around.second_following not in ("I", "my", "we")


def _is_in_title(written: str, around: _Neighbours) -> bool:
    """Return whether capitals show that the word is part of a title or a name, as in "(How I Lost, 1998)"."""
    if written.startswith("I"):
        return around.following[:1].isupper() and not around.following.isupper()
    if not written.istitle():
        return False
    if around.previous in ("(", "[", ";", ","):
        return around.following.istitle()
    return around.previous[:1].isalpha()


def _follows_a_numbered_thing(around: _Neighbours) -> bool:
    previous = around.previous.lower()
    if previous in ("the", "an", "pronoun"):
        return True
    if around.previous[:1].isupper():
        return previous in _NUMBERED_THINGS or previous in _RULERS
    # In lower case, "a type I error" has a numeral, but "the type I prefer" does not.
    return previous in _NUMBERED_THINGS and around.following.removesuffix("s") in _NOUNS_AFTER_A_NUMERAL


def _is_pronoun_i(around: _Neighbours) -> bool:
    if _follows_a_numbered_thing(around):
        return False
    following = around.following.lower()
    if following == MASK or f"{following} {around.second_following}" in _ASIDES:
        return True
    if not following[:1].isalpha():
        return around.previous in _BEFORE_FINAL_I
    return following not in _NOT_AFTER_I and not _is_third_person_or_plural(following)


def _is_third_person_or_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss") and word not in _AFTER_I_DESPITE_FINAL_S


def _is_pronoun_mine(around: _Neighbours) -> bool:
    previous = around.previous.lower()
    following = around.following.lower()
    if previous in _DETERMINERS or previous in _KINDS_OF_MINE or following in _NOUNS_AFTER_MINE:
        return False
    if previous == "of":
        return True
    has_object = following[:1].isalpha() and following not in _AFTER_PRONOUN_MINE and not following.endswith("ed")
    if has_object:  # "Mine the archive", "to mine old reports"
        return previous in ("is", "was", "than", "unlike")
    if previous in _BEFORE_PRONOUN_MINE or previous.endswith(("ly", "'s")) or not previous.isalpha():
        return True
    # After a verb it ends its clause, as in "their bid beat mine". "An old mine" and "a tin mine closed" are nouns.
    return not following.isalpha() and around.second_previous.lower() not in _DETERMINERS
