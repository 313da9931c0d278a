"""The phrases with which a prompt casts its model as a person. The patterns are for lower-case text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.attribution import HONORIFICS
from advisorlint.checks.prose.instructions import plain_lower_case

_LONGEST_LEAD = 100
_LONGEST_TAIL = 30


class Phrase(NamedTuple):
    span: Span
    leaves_role: bool = False  # As "break character" does. Such a phrase casts the model when it is forbidden.


def _pattern(words: str) -> re.Pattern[str]:
    """A space stands for any whitespace."""
    return lazy_regex(words.replace(" ", r"\s++"))


_SPEAK = r"(?:speak|answer|respond|repl[yi]|talk|writ|narrat)(?:e|e?s|ing|ten)?"
_TAKE_ON = (
    r"\b(?:adopt|assum|tak|play|inhabit|embod[yi]|liv|maintain|keep|use|(?:step|slip|switch|get)s? (?:in)?to|put"
    r"|immerse yourself in)(?:e|e?s|ing)?(?: on)?(?: the)?"
)
_SPEAK_IN = rf"\b{_SPEAK}(?: [\w']++){{0,4}}? (?:in|with)"
_ROLE = r"(?:persona|personality|role|identity|character|part)"
_YOU_ARE = r"you(?: are|'re| were| remain|(?: will| shall|'ll) be)(?: (?:now|still|always|really|literally|simply))?"
_AS_IF = rf"\b(?:{_SPEAK}|act|behave|think)(?: \w++){{0,3}}? (?:as if|as though|like) "

_ACTS_AS = _pattern(
    rf"(?:\b(?:{_SPEAK}|(?:act|behav|role.?play|pos|think|address|advis|deliver|continu|operat|serv|function|sign"
    r"|identif[yi]|engag|interact|communicat|convers|chat|greet|giv|review|present|appear|perform)(?:e|e?s|ing)?"
    r"|carry on|(?:introduce|refer to|describe) yourself)"
    r"(?: (?!(?:as|such|well|not|never|n?or|her|him|citations?|sources?|names?)\b|(?<=think\s)of)[\w'-]++){0,7}?"
    r"|\b(?:first.person|in character),?) as \Z"
)
_IS = _pattern(
    rf"(?:(?:{_AS_IF})?\b{_YOU_ARE}|\b(?:(?:pretend|claim)(?:s|ing)? to )?(?:be|being|becomes?)|\byou go by"
    r"|\b(?:your (?:name|identity|persona|role|character)|the (?:assistant|model|ai)) is"
    r"|\b(?:turns?|transforms?)(?: \w++){0,2}? into) \Z"
)
_PLAYS = _pattern(
    r"\b(?:embod[yi]|impersonat|role.?play|play|portray|channell?|simulat|emulat|inhabit|personif[yi])"
    r"(?:e|e?s|ing)? \Z"
)
_ROLE_OF = _pattern(
    rf"(?:{_TAKE_ON} (?:\w++ (?:and )?)?(?:{_ROLE}|voice|shoes)|{_SPEAK_IN} the (?:first.person )?voice"
    rf"|\b{_YOU_ARE} (?:an?|the) (?:\w++ )?(?:twin|clone|replica|simulation|embodiment|version)) of \Z"
)
_LABEL = _pattern(rf"\b(?:your )?(?:{_ROLE}|you are|(?:speak|act) as)\s*+:\s*+\Z")
# What stands before a name, by the last word of it. Most names need no pattern at all.
_LEADS_BY_LAST_WORD = {
    "as": _ACTS_AS,
    "of": _ROLE_OF,
    **dict.fromkeys(("are", "you're", "were", "remain", "be", "being", "become", "becomes", "is", "by", "into"), _IS),
    **dict.fromkeys(("now", "still", "always", "really", "literally", "simply"), _IS),
}
_PLAY_STEMS = ("embod", "impersonat", "role", "play", "portray", "channel", "simulat", "emulat", "inhabit", "personif")
_DESCRIBED = _pattern(
    rf"\b{_YOU_ARE} (?:none other than|(?:the|an?) (?:(?!(?:of|on|in|to|for|with|from|by|about|who|that|which"
    r"|like|not|never|and|\w+ing)\b)[\w-]++,? ){1,5}?)\s*+\Z"
)
_ROLE_AFTER_NAME = _pattern(rf"(?:'s)? (?:own )?(?:(?:{_ROLE}|shoes)|(?P<voice>voice))\b")
_TAKES_ON = _pattern(rf"{_TAKE_ON} \Z")
_SPEAKS_IN = _pattern(rf"{_SPEAK_IN} \Z")
_ADDRESSED = _pattern(r"(?:^|(?<=[.!:]))[\s>+-]*+(?P<lead>as|you,) \Z")
# Any other word would make the name a modifier or a subject, as in "a Venn scholar" and "as Venn argues".
_END_OF_NAME = _pattern(
    r"\s*+(?:[^\w\s'-]|-\s|\Z)"
    r"| (?:herself|himself|and|or|but|so|as|at|by|for|from|in|on|to|with|without|about|across|during|through|throughout"
    r"|until|unless|before|after|because|if|when|whenever|while|who|here|now|today|too|again|rather|not|you|\w+ing"
    r"|\w+ly(?=[.,;:]| (?:and|in|for|when)\b))\b"
)
# In text as it is written. They follow a word in lower case, as capitals show nothing in a heading.
_OTHER_NAMES = lazy_regex(
    r"\b[a-z']++:?[\s*_]++(?P<names>(?:(?:(?!Not |Never )[A-Z][a-z]++|[A-Z][a-z]{0,3}\.) ){1,3})\Z"
)
_END_OF_LINE = lazy_regex(r"[*_ ]*+\n[ >]*+[^a-z]")  # Not of a wrapped line, which goes on in lower case.
_PRONOUN = lazy_regex(r" (?:her|him)(?:[.,;:!]| (?:at|in|and|when|whenever|throughout|for|from)\b|$)", re.MULTILINE)

_IN_CHARACTER = _pattern(
    rf"\b(?:{_SPEAK}|stay(?:s|ing)?|remain(?:s|ing)?|keeps?|be|get|act|continue)(?: [\w']++){{0,3}}? in(?:to)?[\s-]++"
    r"(?:character|persona|role)\b(?![-']| (?:with|of|development|as (?:an?|the|their|your))\b)"
    r"|\b(?:maintain|keep|hold)(?: up)? (?:the|this|your|her|his) (?:persona|character|act)\b|\bonly break character\b"
)
_OUT_OF_CHARACTER = _pattern(
    r"\b(?:break|drop|dropp|leav|abandon|exit|(?:step|slip|fall|go|come|break)\w* out of)(?:e|e?s|ing)?"
    r" (?:character|(?:the|this|your) (?:[\w-]++ )?(?:persona|character|act))\b"
)
_FIRST_PERSON = _pattern(
    rf"\b(?:(?:{_SPEAK}|give|deliver|phrase|stay|remain)(?: (?:\w+ly|always|only|to|the|users?|all|every|each|your"
    r"|everything|questions?|answers?|responses?|repl(?:y|ies)|messages?|advice))*+ (?:in|from|using)"
    rf"|(?:{_SPEAK}|give|tell|describe|recount|share|express|present) (?:about )?(?:her|his)(?: \w++){{1,3}}? in"
    r"|use|adopt|keep to|(?:voice|perspective|point of view|pov)\s*+:)(?: the| a| her| his)? first.person\b"
    r"(?! (?:accounts?|stories|quot|sources?|plural|only (?:in|for|when)|as (?:yourself|the (?:assistant|ai)|an ai)))"
)
_SAYS_I = _pattern(
    r"\b(?:use|using|(?:answer|speak|refer to \w++) as) [\"“']i,?[\"”'](?! (?:statements?|messages?|only))"
)
_PHRASES_BY_KEYWORDS = {
    ("character", "persona", "role", "act"): (_IN_CHARACTER, _OUT_OF_CHARACTER),
    ("person",): (_FIRST_PERSON,),
    ('"i"', "“i”", "'i'"): (_SAYS_I,),
}


def role_play_phrases(written: str, within: Span, names: list[str]) -> Iterator[Phrase]:
    text = plain_lower_case(written)
    mentions = _mentions(text, within, [plain_lower_case(name) for name in names])
    for name in [*(_whole_name(written, text, within, mention) for mention in mentions), *_pronouns(text, within)]:
        if span := _casting(written, text, name, _before(name, within)):
            yield Phrase(span)
    for keywords, patterns in _PHRASES_BY_KEYWORDS.items():
        for region in _regions_around(text, within, keywords):
            for pattern in patterns:
                for match in pattern.finditer(text, *region):
                    yield Phrase(Span(*match.span()), leaves_role=pattern is _OUT_OF_CHARACTER)


def _regions_around(text: str, within: Span, keywords: tuple[str, ...]) -> Iterator[Span]:
    """A pattern is slow to compile and to run, so it is tried only near a word that it needs."""
    for keyword in keywords:
        for word in _whole_words(text, within, keyword):
            yield Span(max(within.start, word.start - _LONGEST_LEAD), min(within.end, word.end + _LONGEST_TAIL))


def _whole_words(text: str, within: Span, word: str) -> Iterator[Span]:
    start = text.find(word, *within)
    while start >= 0:
        end = start + len(word)
        if not text[start - 1 : start].isalpha() and not text[end : end + 1].isalpha():
            yield Span(start, end)
        start = text.find(word, end, within.end)


def _mentions(text: str, within: Span, names: list[str]) -> list[Span]:
    """Return each run of a person's names, such as the first name and the surname."""
    runs: list[Span] = []
    for word in sorted(word for name in set(names) for word in _whole_words(text, within, name)):
        if runs and _is_one_name(text, runs[-1], word):
            runs[-1] = Span(runs[-1].start, word.end)
        else:
            runs.append(word)
    return runs


def _is_one_name(text: str, run: Span, next_word: Span) -> bool:
    is_repeated = text[next_word.start : next_word.end] in text[run.start : run.end].split()
    return not is_repeated and text[run.end : next_word.start].strip(" ") in ("", "\n")


def _whole_name(written: str, text: str, within: Span, mention: Span) -> Span:
    """Take in a title, a middle name or another form of the first name, as in "you are Dr. Orla M. Venn"."""
    last_word = _last_word(text, _before(mention, within))
    word_start = text.rfind(last_word, 0, mention.start)
    if not last_word or (written[word_start].islower() and last_word.rstrip(".") not in HONORIFICS):
        return mention
    if other_names := _OTHER_NAMES.search(written, *_before(mention, within)):
        return Span(other_names.start("names"), mention.end)
    return Span(word_start, mention.end) if last_word.rstrip(".") in HONORIFICS else mention


def _before(name: Span, within: Span) -> Span:
    return Span(max(within.start, name.start - _LONGEST_LEAD), name.start)


def _pronouns(text: str, within: Span) -> Iterator[Span]:
    for pronoun in _PRONOUN.finditer(text, *within):
        yield Span(pronoun.start() + 1, pronoun.start() + len(" her"))


def _last_word(text: str, within: Span) -> str:
    words = text[within.start : within.end].rsplit(maxsplit=1)
    return words[-1] if words else ""


def _casting(written: str, text: str, name: Span, before: Span) -> Span | None:
    """Return the phrase that ends in a name, if it casts someone as that person."""
    if text[name.start - 1 : name.start] in ('"', "“"):  # You are "Orla Venn".
        before = Span(before.start, max(before.start, before.end - 1))
    if role := _ROLE_AFTER_NAME.match(text, name.end):
        lead = (_SPEAKS_IN if role["voice"] else _TAKES_ON).search(text, *before)
        return Span(lead.start(), role.end()) if lead else None
    last_word = _last_word(text, before)
    for pattern in _possible_leads(last_word, text[before.start : before.end]):
        lead = pattern.search(text, *before)
        if lead and (_END_OF_NAME.match(text, name.end) or _END_OF_LINE.match(written, name.end)):
            return Span(lead.start(), name.end)
    if last_word in ("as", "you,") and text[name.end :].lstrip(" ").startswith(","):
        lead = _ADDRESSED.search(text[before.start : before.end].rpartition("\n")[2])
        return Span(before.end - len(lead.string) + lead.start("lead"), name.end) if lead else None
    return None


def _possible_leads(last_word: str, text_before: str) -> Iterator[re.Pattern[str]]:
    if last_word in _LEADS_BY_LAST_WORD:
        yield _LEADS_BY_LAST_WORD[last_word]
    elif last_word.startswith(_PLAY_STEMS) and not last_word.endswith(":"):
        yield _PLAYS
    elif last_word.endswith(":"):
        yield _LABEL
    elif "you are" in text_before or "you're" in text_before:
        yield _DESCRIBED
