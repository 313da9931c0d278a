"""Words that name a work or an idea, and so state nothing."""

import re
from collections.abc import Iterator

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.readers.markdown.outline import emphasised

_LONG_LOWER_CASE_WORD = lazy_regex(r"(?<![\w'’])(?!with\b|from\b|about\b|into\b)[a-z]{4}")
_BEFORE_A_SENTENCE = lazy_regex(r"(?:\A[\W\d]*+|[.!?][*_)]*+\s++)\Z")
_SOURCE_FOLLOWS = lazy_regex(r"\.?\s*+(?:[—–―(]|--?\s|\[\^)")
_LONGEST_LOOK_BACK = 20

_HEADING_OR_LABEL = lazy_regex(
    r"\A[ \t]*+(?:#{1,6} ++(?P<heading>.++)"
    r"|(?:(?:[-+*]|[0-9]++[.)]) ++)?(?P<marks>\*\*|__)(?P<label>[^*\n]+?)(?P=marks))"
)
_NAME_AND_GLOSS = lazy_regex(r"(?P<name>[^():—–]++)(?:(?P<gloss>\([^()]*+\))|[:—–]|\Z)")
_KIND_OF_IDEA = lazy_regex(
    r"\b(?:argument|attitude|axiom|bias|clause|concept|culture|cycle|dilemma|distinction|doctrine|drill|effect|era"
    r"|error|ethic|exercise|fallacy|formula|frame|framework|game|gap|generation|habit|heuristic|hypothesis|illusion"
    r"|ladder|language|law|list|loop|matrix|maxim|messages?|method|mindset|model|myth|paradox|pattern|phase|position"
    r"|principle|problem|protocol|ratio|reflex|relation|relationship|rule|scale|shift|spectrum|stage|stance"
    r"|statements?|strategy|syndrome|technique|test|theory|thinking|trap)[\W_]*+\Z",
    re.IGNORECASE,
)
_ABOUT_THE_SPEAKER = lazy_regex(
    r"\A[\W\d]*+(?:my\b|(?:how|what|why|when|where|who) (?:I|my)\b)|(?<!not )\b(?:about|on|of|from|in|behind) m[ey]\b",
    re.IGNORECASE,
)
_SPEAKS_OR_OWNS = lazy_regex(r"\b(?:I(?![\w/-])|[Mm]y\b)")
# In "The Am I Late Board" the pronoun is in a phrase that describes the last word. In "The Boat I Lost" it is not.
_PHRASE_AS_NAME = lazy_regex(
    r"[\W\d]*+The (?:(?:Who|What|Where|When|Why|How|If|Not|Am|Do|Did|Can|Should|Would|Will) )*+(?:I|My|Me)\b"
)
_TERM = lazy_regex(
    r"\A[\W\d]*+(?:(?:from|the) )?(?:me|mine|I)\b,? (?:to|and|vs\.?|versus|or|before|first|too|time)\b"
    r"|\b(?:to|and|vs\.?|versus|or|before) (?:me|mine|I)[\W_]*+\Z|\bthe (?:me|I)\b",
    re.IGNORECASE,
)


def titles(paragraph: str) -> Iterator[Span]:
    """Yield the emphasised spans of several words, except statements: whole sentences, and a bold opening."""
    first_letter = next((offset for offset, character in enumerate(paragraph) if character.isalpha()), 0)
    done = 0
    for span, is_bold in emphasised(paragraph):
        if span.start < done:
            continue
        words = paragraph[span.start : span.end]
        # Advisors put their main claims in bold at the start of a list item.
        is_statement = (is_bold and span.start <= first_letter) or _is_unattributed_sentence(paragraph, span)
        if is_statement and not _is_title_case(words):
            continue
        if words.rstrip("*_").endswith(":"):  # A label.
            continue
        done = span.end
        if len(words.split(maxsplit=1)) > 1:
            yield span


def _is_unattributed_sentence(paragraph: str, span: Span) -> bool:
    before = paragraph[max(span.start - _LONGEST_LOOK_BACK, 0) : span.start]
    if not _BEFORE_A_SENTENCE.search(before) or _SOURCE_FOLLOWS.match(paragraph, span.end):
        return False
    has_own_stop = paragraph[span.start : span.end].rstrip("*_").endswith((".", "!"))
    return has_own_stop or paragraph.startswith((".", "!"), span.end)


def _is_title_case(words: str) -> bool:
    last_word = words.split()[-1].lstrip("*_")
    return not last_word[:1].islower() and not _LONG_LOWER_CASE_WORD.search(words)


def idea_names(paragraph: str) -> Iterator[Span]:
    """Yield the name of an idea that a heading or a bold label starts with, and a gloss in parentheses after it."""
    opening = _HEADING_OR_LABEL.match(paragraph)
    parts = opening and _NAME_AND_GLOSS.match(paragraph, *opening.span("heading" if opening["heading"] else "label"))
    if not parts or _ABOUT_THE_SPEAKER.search(parts["name"]):
        return
    name = parts["name"].strip()
    if not name or name.endswith("."):
        return
    # In "I Trust the Pareto Principle", an article shows that the name starts later.
    is_sentence = _SPEAKS_OR_OWNS.search(name) and re.search(r" (?:an?|the|this|one|every) ", name, re.IGNORECASE)
    has_title_case = _is_title_case(name) or name.startswith("The ")
    is_named_kind = _KIND_OF_IDEA.search(name) and has_title_case and not is_sentence
    if is_named_kind or _TERM.search(name) or (_PHRASE_AS_NAME.match(name) and _is_title_case(name)):
        yield Span(*parts.span("name"))
    if parts["gloss"] and (_KIND_OF_IDEA.search(name) or _is_title_case(name)):
        yield Span(*parts.span("gloss"))
