"""Finding quotations in prose."""

import re
from collections.abc import Callable, Iterable, Iterator

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import overlapping

_DOUBLE_QUOTE = lazy_regex('["“”„«»]')
_SINGLE_QUOTED = lazy_regex(r"(?<![^\s(])['‘](?:[^'‘’]|(?<=\w)['’](?=\w))++['’](?!\w)")
_SINGLE_QUOTE = lazy_regex("['‘’]")
_SHORTENED_WORD = lazy_regex(r"(?:\d\ds?|em|til|till|tis|twas|cause|bout|n)\b", re.IGNORECASE)  # As in the '90s.


def double_quoted(text: str, within: Span, in_code: Callable[[int], bool] | None = None) -> list[Span]:
    """Return the outermost pairs of double quotes in one paragraph. A mark with no partner quotes nothing."""
    pairs: list[Span] = []
    open_offsets: list[int] = []
    for mark in _DOUBLE_QUOTE.finditer(text, *within):
        offset = mark.start()
        if in_code and in_code(offset):
            continue
        before = text[offset - 1] if offset > within.start else " "
        after = text[offset + 1] if offset + 1 < within.end else " "
        if open_offsets and _closes(mark[0], before, after, opener=text[open_offsets[-1]]):
            start = open_offsets.pop()
            while pairs and pairs[-1].start > start:
                pairs.pop()
            pairs.append(Span(start, offset + 1))
        elif _opens(mark[0], before):
            open_offsets.append(offset)
    return pairs


def _closes(mark: str, before: str, after: str, opener: str) -> bool:
    if mark == '"':  # Only its neighbours tell which end a straight mark is.
        starts_word = (before.isspace() or before in "([{") and not after.isspace()
        return not starts_word
    return mark == "”" or opener + mark in ("„“", "«»")


def _opens(mark: str, before: str) -> bool:
    if mark == '"':
        return not before.isalnum()  # 6" is inches.
    if mark == "«":
        return before.isspace() or before in "([*_"  # In German, it closes.
    return mark not in "”»"


def single_quoted(text: str) -> list[Span]:
    """Return the pairs of single quotes in one paragraph. An apostrophe or a mark with no partner quotes nothing."""
    pairs: list[Span] = []
    start = None
    is_tentatively_closed = False
    for mark in _SINGLE_QUOTE.finditer(text):
        offset = mark.start()
        before = text[offset - 1] if offset else " "
        after = text[offset + 1 : offset + 2] or " "
        if mark[0] != "’" and (before.isspace() or before in "([{*_—–/") and not after.isspace():
            if not _SHORTENED_WORD.match(text, offset + 1):
                start, is_tentatively_closed = offset, False
        elif start is not None and mark[0] != "‘" and not before.isspace() and not after.isalnum():
            # The mark in "the founders' money" ends a quotation only if no surer one follows.
            may_be_possessive = before == "s" and after.isspace()
            if is_tentatively_closed and may_be_possessive:
                continue
            if is_tentatively_closed:
                pairs.pop()
            pairs.append(Span(start, offset + 1))
            is_tentatively_closed = may_be_possessive
            if not may_be_possessive:
                start = None
    return pairs


def all_quoted(text: str) -> list[Span]:
    """Return a text's double-quoted spans, and then the single-quoted ones outside those."""
    double = double_quoted(text, Span(0, len(text)))
    single = [Span(*match.span()) for match in _SINGLE_QUOTED.finditer(text)]
    return double + [span for span in single if not overlapping(double, span)]


def in_plain_blocks(document: Document, matches: Iterable[re.Match[str]]) -> Iterator[tuple[re.Match[str], Span]]:
    """Yield the matches that lie in one block, and outside code and block quotes, each with its block."""
    for match in matches:
        outline = document.outline
        span = Span(*match.span())
        block = outline.block_at(span.start)
        if span.end > block.end or overlapping(outline.code, span) or overlapping(outline.quotes, span):
            continue
        yield match, block


def unquoted(document: Document, matches: Iterable[re.Match[str]]) -> Iterator[re.Match[str]]:
    """Yield the matches that lie in one paragraph, and outside code, block quotes and double quotes."""
    quotations_by_block: dict[Span, list[Span]] = {}
    for match, block in in_plain_blocks(document, matches):
        span = Span(*match.span())
        if block not in quotations_by_block:
            quotations_by_block[block] = double_quoted(document.source.text, block, document.outline.in_code)
        if not overlapping(quotations_by_block[block], span):
            yield match
