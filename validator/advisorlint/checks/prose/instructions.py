"""Whether a prompt tells its model to do something, forbids it, or only mentions it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.own_words import Paragraph
from advisorlint.checks.prose.phrases import any_of
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import overlapping

Stance = Literal["asks", "forbids", "mentions"]

_PLAIN_CHARACTERS = {**dict.fromkeys("*_`[]\u00a0", " "), "’": "'", "İ": "i"}  # İ is longer in lower case.
_LONGEST_LOOK = 300
_LONGEST_TABLE = 5000

# The patterns below are for lower-case words with one space between them.
_BULLET_OR_TAG = lazy_regex(r"\A(?:<\w+>|!\w+ |[^\w<\"“]|\d)++")
_NEW_CLAUSE = lazy_regex(r"[:;(—–|]| --? |\bbut\b|\bbecause\b|, (?:just|simply|instead|so|yet)\b|,(?= you\b)")
_NEXT_STEP = lazy_regex(r",|\band\b")
_OPENING_CONDITION = lazy_regex(
    r" ?(?:even )?(?:if|when|whenever|whatever|unless|once|after|before|although|though|while|without|instead of"
    r"|rather than|no matter|regardless)\b[^,]*+,"
)
_NEGATION = lazy_regex(
    r"\b(?:not|never|no|nor|neither|cannot|without|avoid\w*|refus\w+|declin\w+|refrain\w*|resist\w*|dont|\w+n't)\b"
)
# All that may come before an instruction in its clause.
_OPENING = lazy_regex(
    r"(?: ?(?:"
    r"(?:never|do not|don't) (?:forget|refuse to|hesitate to|be afraid to|stop)"
    r"|(?:from|for|in|during|throughout|at)"
    r" (?:now on|here on|all times|(?:this|the|every|each)(?: \w+){1,5}?(?= you|\Z))"
    r"|(?:i|we)(?: want| need| would like|'d like) you"
    r"|your (?:\w+ )?(?:job|task|role|goal|purpose|mission) is"
    r"|it(?: is|'s) \w+ (?:that|to)"
    r"|(?:(?:the|this|an?) )?(?:ai |language )?(?:model|assistant|ai|agent|advisor|persona)"
    r"(?: who| lets| makes| has| tells)?"
    r"|(?:all |every |each |your )(?:response|answer|repl[yi])e?s?"
    r"|you(?:'re|'ll)?|it|please|always|just|now|then|also|do|so|today|tonight|here|first|henceforth|[a-z]{2,}ly"
    r"|under|at|does|must|should|shall|will|may|can|are|be|to|need|have|going|keep|continue|try|let's"
    r"|make sure|be sure|ensure|remember|imagine|pretend|suppose|assume|believe|say|insist|that|instead"
    r")\b)*+ ?"
)
_SOMEONE_ELSE = lazy_regex(
    r"\b(?:she|he|they)\b|\b(?:ask|tell|told|advise|want|urge|invite|encourage|coach)\w* (?!you\b)[\w ]{0,40}?to\b"
    r"|\b(?:asked|told|requests?|tempted|(?:have|let) (?:the|each|every|them))\b"
)
_RULED_OUT_AFTERWARDS = lazy_regex(
    r"\b(?:is|are) (?:\w+ly )?(?:not|never|forbidden|prohibited|banned|off.limits|out of scope)\b"
    r"|[,:—–|-] ?(?:\w+ly )?(?:decline|refuse)\W*+\Z|[:—–|-] ?(?:never|no|forbidden|not allowed)\W*+\Z"
)
_LIST_OF_DO_NOTS = lazy_regex(
    r"(?:\bnever|\bnot|n'ts?|\bcannot)"
    r"(?: (?:do|ever|to|to do|be|for|allowed|permitted|any of these|the following))*+\W*+\Z"
    r"|\b(?:avoid|refus|declin|forbid|prohibit|banned|disallow|anti.?pattern|out.of.scope|off.limits|bad\b|wrong"
    r"|incorrect|mistake|violation|failure mode|red flag|pitfall|non.goal)|[❌🚫✗✘]"
)
_TABLE_HEADER = lazy_regex(r"^(\|.*)\n[|: -]++\n", re.MULTILINE)
_CALL_OUT = lazy_regex(r"[\s>]*+(?:\[!|[^\w*]*+\*\*\w+(?::\*\*|\*\*:))")


def plain_lower_case(markdown: str) -> str:
    """Return a text of the same length in lower case, with spaces for the marks of emphasis, code and links."""
    for character, plain in _PLAIN_CHARACTERS.items():  # Many times quicker than `translate`.
        markdown = markdown.replace(character, plain)
    return markdown.lower()


class Prompt:
    """A Markdown text that speaks to a model. `model_names` are its own words for that model."""

    def __init__(self, document: Document, model_names: Sequence[str]) -> None:
        self._document = document
        self._model_names = tuple(model_names)
        self._paragraphs: dict[Span, Paragraph] = {}

    def stance(self, phrase: Span) -> Stance:
        block = self._document.outline.block_at(phrase.start)
        if block not in self._paragraphs:
            self._paragraphs[block] = Paragraph(self._document, block)
        paragraph = self._paragraphs[block]
        if phrase.end > block.end or self._is_quoted(paragraph, phrase.start):
            return "mentions"
        before, after = self._rest_of_sentence(paragraph, phrase)
        if after.endswith("?"):
            return "mentions"
        opening = _BULLET_OR_TAG.sub("", before)
        bullet = before.removesuffix(opening)
        label, _, _ = before.rpartition(":")
        first_word = _words(self._document.source[phrase]).partition(" ")[0]
        lead_in = self._lead_in(block)
        if first_word.startswith("you") and "refus" in lead_in:  # A statement is not something to refuse to do.
            lead_in = ""
        if _RULED_OUT_AFTERWARDS.search(after) or any(map(_LIST_OF_DO_NOTS.search, (bullet, label, lead_in))):
            return "forbids"
        is_subject_of_sentence = not opening and first_word.endswith("ing")
        if is_subject_of_sentence or _SOMEONE_ELSE.search(lead_in):
            return "mentions"
        if opening.endswith(",") and first_word.startswith("you"):  # It starts a clause of its own.
            return "asks"
        return _stance_after(any_of(self._model_names, any_case=True).sub("model", opening))

    def _is_quoted(self, paragraph: Paragraph, offset: int) -> bool:
        """A block quote that starts with a label, such as **Note:**, is the author's own."""
        outline = self._document.outline
        if not outline.in_prose(offset) or paragraph.is_quoted(offset - paragraph.start):
            return True
        block_quotes = overlapping(outline.quotes, Span(offset, offset + 1))
        return any(not _CALL_OUT.match(self._document.source.text, *block_quote) for block_quote in block_quotes)

    def _rest_of_sentence(self, paragraph: Paragraph, phrase: Span) -> tuple[str, str]:
        """Return the words before the phrase and those after it. In a table, the later cells count too."""
        text = self._document.source.text
        line = self._document.source.line_at(phrase.start)
        sentence = paragraph.sentence_at(phrase.start - paragraph.start)
        start = max(paragraph.start + sentence.start, phrase.start - _LONGEST_LOOK)
        end = line.end if text.startswith("|", line.start) else paragraph.start + sentence.end
        # Prompts often have one instruction on each line, with no full stops.
        if start < line.start and text[line.start : phrase.end].lstrip(" *_")[:1].isupper():
            lines_above = _words(text[start : line.start])
            if not _NEGATION.search(lines_above) and not lines_above.endswith(":"):
                start = line.start
        return _words(text[start : phrase.start]), _words(text[phrase.end : min(end, phrase.end + _LONGEST_LOOK)])

    def _lead_in(self, block: Span) -> str:
        """Return the line, list item or heading that introduces a block. For a cell, that is its column's title."""
        if self._document.source.text.startswith("|", self._document.source.line_at(block.start).start):
            return self._column_title(block.start)
        entries = overlapping(self._document.outline.entries, block)
        if not entries:
            line_above = self._line_above(block.start)
            return line_above if line_above.endswith(":") else ""
        entry = entries[-1]
        first_line = self._document.source.line_at(entry.start)
        parent = self._line_above(first_line.end) if first_line.end < block.start else ""
        return parent if parent.endswith(":") else self._lead_ins_by_entry[entry]

    def _column_title(self, offset: int) -> str:
        text = self._document.source.text
        row = self._document.source.line_at(offset)
        headers = _TABLE_HEADER.findall(text, max(0, row.start - _LONGEST_TABLE), row.start)
        titles = headers[-1].split("|") if headers else []
        column = text.count("|", row.start, offset)
        return _words(titles[column]) if column < len(titles) else ""

    @cached_property
    def _lead_ins_by_entry(self) -> dict[Span, str]:
        lead_ins = {}
        lead_in = ""
        previous_end = self._document.body.start
        for entry in self._document.outline.entries:
            if self._document.source[Span(previous_end, entry.start)].strip():
                line_above = self._line_above(entry.start)
                is_sentence = line_above.endswith(".")
                lead_in = self._heading_above(entry.start) if is_sentence else line_above.rpartition(". ")[2]
            lead_ins[entry] = lead_in
            previous_end = entry.end
        return lead_ins

    def _line_above(self, offset: int) -> str:
        text_above = self._document.source.text[max(self._document.body.start, offset - _LONGEST_LOOK) : offset]
        return _words(text_above.rstrip().rpartition("\n")[2])

    def _heading_above(self, offset: int) -> str:
        sections = self._document.outline.sections
        count = bisect_left(sections, offset, key=lambda section: section.heading.start)
        return _words(sections[count - 1].title) if count else ""


def _stance_after(opening: str) -> Stance:
    """Go by the words of a sentence that come before the phrase."""
    clause = _NEW_CLAUSE.split(opening)[-1]
    if condition := _OPENING_CONDITION.match(clause):
        clause = clause[condition.end() :]
    *earlier_steps, step = _NEXT_STEP.split(clause)
    earlier = ",".join(earlier_steps)
    # One "never" covers each verb of "Never guess, flatter, or boast", but only one of "Never guess, and be brief".
    is_negated = _NEGATION.search(earlier) and not clause.partition(",")[2].startswith(" and")
    if _OPENING.fullmatch(step) and not is_negated and not _SOMEONE_ELSE.search(earlier):
        return "asks"
    negation = _NEGATION.search(clause)
    if negation is None or _SOMEONE_ELSE.search(clause):
        return "mentions"
    subject = _NEXT_STEP.split(clause[: negation.start()])[-1]
    return "forbids" if _OPENING.fullmatch(subject) else "mentions"


def _words(markdown: str) -> str:
    return " ".join(plain_lower_case(markdown).split())
