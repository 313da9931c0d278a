"""What the words around a path say about its file: that it is to be read, to be written, or neither."""

from bisect import bisect_left
from itertools import takewhile
from typing import Literal

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.readers.document import Document

Use = Literal["read", "write"]

_SENTENCE_END = lazy_regex(r"(?<!\be\.g)(?<!\bi\.e)[.!?]\**+\s")
_CODE_SPAN = lazy_regex(r"`[^`]*+`")
_EMPHASIS = lazy_regex(r"[*_]++")
_VERB = lazy_regex(
    r"""(?ix) \b(?:
      (?P<read> read | see | load | run | execute | consult | refer\ to | open | follow | check | review | apply
        | uses? | using
        | (?: lives? | is | are | found | documented | described | detailed | defined | listed | covered )
          \ in (?= (?: \ CODE ,? | \ and | \ or )* \ $ ) )
      | (?P<write> create | write | save | generate | add | move | put | store | output | append | record | update
        | (?: creat | sav | generat | stor ) (?: e[ds] | ing ) | writes | written | writing )
    )\b"""
)
_READ_IT = lazy_regex(r"(?i)(?:read|see|load|run|open|consult) (?:it|that|this|the file)\b")
_EXAMPLE = lazy_regex(
    r"(?i)\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|\blike ?$|\b(?:might|could|would)\b"
    r"|^\W*(?:examples?|good|bad|wrong|right)\b[^:]{0,20}:|[✅❌✓✗]"
)
_MAY_BE_ABSENT = lazy_regex(r"(?i)\b(?:if|when|where|unless)\b[^.]{0,60}\b(?:exists?|present|available|has one)\b")
_OWN_SKILL = lazy_regex(r"(?i)\b(?:this|the) skill(?:['’]s)?(?![\w-])")
_ANOTHER_OWNER_BEFORE = lazy_regex(
    r"(?i)(?:['’]s|\bits|\btheir|\byour)(?: own)? ?$|\b(?:skill|repo|repository|project)\b"
)
_ANOTHER_OWNER_AFTER = lazy_regex(
    r"(?i)\W{0,3}(?:in|of|from|under|at|inside|within) (?:[\w'’:/-]++ ){0,4}?(?:skill|plugin|repo|repository|project)\b"
    r"|\W{0,3}(?:in|of|from) CODE"
)
_LIST_MARKER = lazy_regex(r"[\s|*+\d.)-]*+")
_LIST_LINE = lazy_regex(r"\s|$|[*+-] |\d++[.)] ")
_LONGEST_SENTENCE = 500  # In characters.
_LONGEST_LIST = 4000
_READING_LIST = lazy_regex(
    r"(?i)\W*+(?:(?:additional|further|bundled|supporting) )?(?:references?|resources|reading)\b"
)


def use_of_path(document: Document, code_span: Span) -> Use | None:
    """None for a path that is only an example, may be absent, or is said to be somewhere else."""
    block = _surroundings(document, code_span)
    before = _SENTENCE_END.split(_plain(document.source[Span(block.start, code_span.start)]))[-1]
    after, *later_sentences = _SENTENCE_END.split(_plain(document.source[Span(code_span.end, block.end)]))
    verbs = list(_VERB.finditer(before))
    if verbs and verbs[-1]["write"]:
        return "write"
    if _is_not_meant(before, after):
        return None
    if verbs or any(map(_READ_IT.match, later_sentences[:1])):
        return "read"
    if not _LIST_MARKER.fullmatch(before):
        return None
    is_read = _is_in_reading_list(document, code_span) or _says_to_read(_lead_in(document, code_span))
    return "read" if is_read else None


def _surroundings(document: Document, code_span: Span) -> Span:
    """The span's block, or as much of a long one as a sentence can take. It does not start inside another code span."""
    block = document.outline.block_at(code_span.start)
    start = max(block.start, code_span.start - _LONGEST_SENTENCE)
    if start > block.start and document.source.text.count("`", start, code_span.start) % 2:
        start = document.source.text.index("`", start) + 1
    return Span(start, min(block.end, code_span.end + _LONGEST_SENTENCE))


def _lead_in(document: Document, code_span: Span) -> str:
    """For a path that starts a list item: the sentence that ends in a colon above the list. For a cell: its header."""
    source = document.source
    line = source.line_at(code_span.start)
    lines_above = source[Span(max(document.body.start, line.start - _LONGEST_LIST), line.start)].splitlines()
    if source[line].lstrip().startswith("|"):
        rows = list(takewhile(lambda row: row.lstrip().startswith("|"), reversed(lines_above)))
        column = source[Span(line.start, code_span.start)].count("|")
        return "".join(_plain(cell) for row in rows[-1:] for cell in row.split("|")[column : column + 1])
    introduction = next((text for text in reversed(lines_above) if not _LIST_LINE.match(text)), "")
    sentence = _SENTENCE_END.split(_plain(introduction))[-1]
    return sentence if sentence.endswith(": ") else ""


def _says_to_read(lead_in: str) -> bool:
    verbs = list(_VERB.finditer(lead_in))
    return bool(verbs) and not any(verb["write"] for verb in verbs) and not _is_not_meant(lead_in, "")


def _plain(markdown: str) -> str:
    """On one line, without emphasis, and with a word in place of each code span."""
    words = _EMPHASIS.sub("", _CODE_SPAN.sub("CODE", markdown)).split()
    return " ".join(words) + " "


def _is_not_meant(before: str, after: str) -> bool:
    is_in_quotation = before.count('"') % 2 == 1 or before.count("“") > before.count("”")
    if is_in_quotation or _EXAMPLE.search(before) or _MAY_BE_ABSENT.search(before + after):
        return True
    before, after = _OWN_SKILL.sub("", before), _OWN_SKILL.sub("here", after)
    return bool(_ANOTHER_OWNER_BEFORE.search(before) or _ANOTHER_OWNER_AFTER.match(after))


def _is_in_reading_list(document: Document, code_span: Span) -> bool:
    """Whether it is in a section such as References, which has no prose to say otherwise."""
    sections = document.outline.sections
    count_above = bisect_left(sections, code_span.start, key=lambda section: section.heading.start)
    if count_above == 0 or not _READING_LIST.match(sections[count_above - 1].title):
        return False
    start = sections[count_above - 1].body.start
    introduction = document.source[Span(start, min(code_span.start, start + _LONGEST_SENTENCE))].partition("`")[0]
    return not _EXAMPLE.search(_plain(introduction)) and "example" not in introduction.lower()
