"""Whether a prompt tells its model to do something, forbids it, or only mentions it."""

from collections.abc import Sequence
from typing import Literal

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.own_words import Paragraph
from advisorlint.checks.prose.phrases import any_of
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import covers, overlapping

Stance = Literal["asks", "forbids", "mentions"]

_PLAIN_CHARACTERS = {**dict.fromkeys("*_`[]\u00a0", " "), "’": "'", "İ": "i"}  # İ is longer in lower case.
_LONGEST_LOOK = 300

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
_CALL_OUT = lazy_regex(r"[\s>]*+(?:\[!|[^\w*]*+\*\*\w+(?::\*\*|\*\*:))")


def plain_lower_case(markdown: str) -> str:
    """Return a text of the same length in lower case, with spaces for the marks of emphasis, code and links."""
    for character, plain in _PLAIN_CHARACTERS.items():  # Many times quicker than `translate`.
        markdown = markdown.replace(character, plain)
    return markdown.lower()


def stance(document: Document, phrase: Span, model_names: Sequence[str]) -> Stance:
    """Return what a Markdown text does with a phrase. `model_names` are its own words for the model."""
    block = document.outline.block_at(phrase.start)
    paragraph = Paragraph(document, block)
    if phrase.end > block.end or _is_quoted(document, paragraph, phrase.start):
        return "mentions"
    before, after = _rest_of_sentence(document, paragraph, phrase)
    if after.endswith("?"):
        return "mentions"
    label, _, _ = before.rpartition(":")
    if _RULED_OUT_AFTERWARDS.search(after) or _LIST_OF_DO_NOTS.search(label):
        return "forbids"
    opening = _BULLET_OR_TAG.sub("", before)
    lead_in = _lead_in(document, block)
    if _LIST_OF_DO_NOTS.search(lead_in) or _LIST_OF_DO_NOTS.search(before.removesuffix(opening)):
        return "forbids"
    first_word = _words(document.source[phrase]).partition(" ")[0]
    is_subject_of_sentence = not opening and first_word.endswith("ing")
    if is_subject_of_sentence or _SOMEONE_ELSE.search(lead_in):
        return "mentions"
    if opening.endswith(",") and first_word.startswith("you"):  # It starts a clause of its own.
        return "asks"
    return _stance_after(any_of(tuple(model_names), any_case=True).sub("model", opening))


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


def _is_quoted(document: Document, paragraph: Paragraph, offset: int) -> bool:
    """A block quote that starts with a label, such as **Note:**, is the author's own."""
    if not document.outline.in_prose(offset) or paragraph.is_quoted(offset - paragraph.start):
        return True
    block_quotes = overlapping(document.outline.quotes, Span(offset, offset + 1))
    return any(not _CALL_OUT.match(document.source.text, *block_quote) for block_quote in block_quotes)


def _rest_of_sentence(document: Document, paragraph: Paragraph, phrase: Span) -> tuple[str, str]:
    """Return the words before the phrase and those after it. In a table, the later cells count too."""
    text = document.source.text
    sentence = paragraph.sentence_at(phrase.start - paragraph.start)
    start = max(paragraph.start + sentence.start, phrase.start - _LONGEST_LOOK)
    end = paragraph.start + sentence.end
    line = document.source.line_at(phrase.start)
    if text.startswith("|", line.start):
        end = line.end
    # Prompts often have one instruction on each line, with no full stops.
    if text[line.start : phrase.end].lstrip(" *_")[:1].isupper() and text[start : line.start].strip():
        line_above = _words(text[start : line.start])
        start = start if _NEGATION.search(line_above) or line_above.endswith(":") else line.start
    return _words(text[start : phrase.start]), _words(text[phrase.end : min(end, phrase.end + _LONGEST_LOOK)])


def _lead_in(document: Document, block: Span) -> str:
    """Return the line, list item or heading that introduces a block."""
    entries = document.outline.entries
    last_character = block.end - 1
    if not covers(entries, last_character):
        line_above = _last_line(document, block.start)
        return line_above if line_above.endswith(":") else ""
    *earlier_entries, own_entry = overlapping(entries, Span(0, block.end))
    parent = document.source[Span(own_entry.start, block.start)].partition("\n")[0]
    if _words(parent).endswith(":"):
        return _words(parent)
    list_start = own_entry.start
    for entry in reversed(earlier_entries):
        if document.source[Span(entry.end, list_start)].strip():
            break
        list_start = entry.start
    line_above = _last_line(document, list_start)
    if not line_above.endswith("."):
        return line_above.rpartition(". ")[2]
    headings = [section.title for section in document.outline.sections if section.heading.start < list_start]
    return _words(headings[-1]) if headings else ""


def _last_line(document: Document, end: int) -> str:
    text_above = document.source.text[max(document.body.start, end - _LONGEST_LOOK) : end]
    return _words(text_above.rstrip().rpartition("\n")[2])


def _words(markdown: str) -> str:
    return " ".join(plain_lower_case(markdown).split())
