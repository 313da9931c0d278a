"""The blocks of a Markdown text, as a collection of quotations uses them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.quotations import double_quoted, single_quoted
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import covers, overlapping

_MARK_AFTER_A_BLANK_LINE = lazy_regex(r'\n[ \t>]*+\n[ \t>*_]*+(["“])')

BlockKind = Literal["entry", "block quote", "paragraph"]


class Block(NamedTuple):
    kind: BlockKind
    span: Span
    text: str


def top_blocks(document: Document, within: Span) -> list[Block]:
    """Return the top-level blocks. The paragraphs that one quotation runs over are one block."""
    source = document.source
    blocks: list[Block] = []
    is_quotation_open = False
    for span in overlapping(document.outline.top_blocks, within):
        text = source[span]
        kind = _kind_of(document, span)
        if is_quotation_open and kind == "paragraph" and not source[Span(blocks[-1].span.end, span.start)].strip():
            joined = Span(blocks[-1].span.start, span.end)
            blocks[-1] = Block(kind, joined, "")
        else:
            blocks.append(Block(kind, span, ""))
            is_quotation_open = kind == "paragraph" and text.startswith(('"', "“"))
        is_quotation_open = is_quotation_open and not _closes_a_quotation(text)
    return [block._replace(text=source[block.span]) for block in blocks]


def with_text_between(document: Document, blocks: list[Block], within: Span) -> Iterator[Block]:
    """Also yield the tables, headings and HTML around the blocks, as if they were paragraphs."""
    starts = [within.start, *(block.span.end for block in blocks)]
    ends = [*(block.span.start for block in blocks), within.end]
    yield from blocks
    for span in map(Span, starts, ends):
        yield Block("paragraph", span, document.source[span])


def _kind_of(document: Document, span: Span) -> BlockKind:
    if covers(document.outline.entries, span.start):
        return "entry"
    return "block quote" if covers(document.outline.quotes, span.start) else "paragraph"


def _closes_a_quotation(paragraph: str) -> bool:
    after_opening_mark = paragraph[1:]
    return after_opening_mark.count('"') % 2 == 1 or after_opening_mark.count("”") > after_opening_mark.count("“")


def quotations_in(document: Document, block: Block) -> list[Span]:
    """Return the outermost quotations in order, with their marks."""
    repeated_marks = _repeated_opening_marks(block)

    def is_skipped(offset: int) -> bool:
        return offset in repeated_marks or not document.outline.in_prose(offset)

    start = block.span.start
    spans = double_quoted(document.source.text, block.span, is_skipped)
    spans += [Span(start + span.start, start + span.end) for span in single_quoted(block.text)]
    outermost: list[Span] = []
    for span in sorted(spans):
        if not is_skipped(span.start) and not (outermost and span.start < outermost[-1].end):
            outermost.append(span)
    return outermost


def _repeated_opening_marks(block: Block) -> set[int]:
    """A quotation of several paragraphs may open each of them with a mark, and close only the last."""
    offsets = set()
    paragraph_start = 0
    for mark in _MARK_AFTER_A_BLANK_LINE.finditer(block.text):
        paragraph = block.text[paragraph_start : mark.start()]
        if paragraph.count('"') % 2 or paragraph.count("“") > paragraph.count("”"):
            offsets.add(block.span.start + mark.start(1))
        paragraph_start = mark.start(1)
    return offsets
