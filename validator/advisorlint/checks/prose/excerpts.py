"""Checks on quotations from someone's work: how long they are, and whether they name their source."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span, has_words
from advisorlint.base.wording import format_count
from advisorlint.checks.context import FileContext
from advisorlint.checks.data.placeholders import is_unwritten
from advisorlint.checks.options import Count, Scope
from advisorlint.checks.prose.citations import has_citation
from advisorlint.checks.prose.passages import Passage, passages
from advisorlint.checks.prose.quotations import all_quoted
from advisorlint.checks.prose.quoted_blocks import Block, quotations_in, top_blocks, with_text_between
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import COMMENT, covers, overlapping

_STARTS_WITH_QUOTATION = lazy_regex(r"(?:[\s>*_]|[-+] |[0-9]++[.)] )*+(?=[\"“„«'‘])")
_LAST_CHARACTERS_OF_QUOTATION = ('"', "”", "“", "»", "'", "’", "-->")
_ATTRIBUTION = lazy_regex(r"[\s>*_]*+(?:[—–―~(]|--|- |<cite|<footer)")
_ATTRIBUTION_LINE = lazy_regex(r"\n[ \t>*_]*+(?:[—–―]|--).*")
_DASH_AND_NAME = lazy_regex(r"(?:[.!?][*_]*+ *+|\n[ \t>*_]*+)(?:[—–―~]|--?) *+[^\sa-z]")
_NAMES_A_WORK = lazy_regex(r"\A[\W\d_]*+from\b|[\"“‘]|(?<!\w)['*_][^\W_][^'*_]*+['*_]", re.IGNORECASE)
# What an editor says about a collection of quotations.
_NOTE = lazy_regex(
    r"\A[\s>]*+(?:\[!|[*_]*+[\w ]{1,24}[*_]*+:)"
    r"|\b(?:quot(?:e|es|ed|ations?)|excerpts?|verbatim|paraphrased?|attribut\w+|wording|study aid|affiliated)\b",
    re.IGNORECASE,
)


@check()
def short_quotations(context: FileContext, *, scope: Scope, max: Count) -> Iterator[Diagnostic]:
    """Quotations, and the block quotes of a Markdown text, must be short.

    Options:
        scope: As for `length`.
        max: The maximum number of words in a quotation.
    """
    for passage in passages(context, scope):
        for quotation in all_quoted(passage.text) if passage.field else _quotations_in_long_blocks(passage, max):
            words = _ATTRIBUTION_LINE.sub("", passage.text[quotation.start : quotation.end]).split()
            word_count = sum(map(has_words, words))
            if word_count > max:
                message = f"this quotation has {format_count(word_count, 'word')}; the most is {max}"
                yield passage.diagnostic(message, quotation)


def _quotations_in_long_blocks(passage: Passage, most_words: int) -> Iterator[Span]:
    """A block quote is one quotation, unless quotation marks show which of its words are quoted."""
    document = passage.as_markdown()
    for block in with_text_between(document, top_blocks(document, passage.span), passage.span):
        if len(block.text.split()) <= most_words:
            continue
        marked = quotations_in(document, block)
        block_quotes = overlapping(document.outline.quotes, block.span)
        unmarked = [span for span in block_quotes if not _is_mostly_covered(span, marked)]
        yield from map(document.source.trimmed, unmarked)
        yield from (span for span in marked if not overlapping(unmarked, span))


def _is_mostly_covered(whole: Span, spans: list[Span]) -> bool:
    covered = sum(span.end - span.start for span in overlapping(spans, whole))
    return 2 * covered > whole.end - whole.start


@check()
def attributed_quotations(context: FileContext, *, scope: Scope) -> Iterator[Diagnostic]:
    """A list item, paragraph or block quote that is only a quotation needs a source beside it or in a heading above.

    Options:
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        document = passage.as_markdown()
        sourced_sections = _sections_that_name_a_source(document)
        blocks = [
            block for block in top_blocks(document, passage.span) if not covers(sourced_sections, block.span.start)
        ]
        for run in _runs(document, blocks):
            for quotation in _unattributed(document, run):
                yield passage.diagnostic("this quotation names no source", quotation)


def _sections_that_name_a_source(document: Document) -> list[Span]:
    bodies: list[Span] = []
    for section in document.outline.sections:
        is_new = section.level > 1 and not covers(bodies, section.heading.start)
        if is_new and _names_a_source(document, section.heading):
            bodies.append(section.body)
    return bodies


def _names_a_source(document: Document, span: Span) -> bool:
    return _NAMES_A_WORK.search(document.source[span]) is not None or has_citation(document, span)


def _runs(document: Document, blocks: list[Block]) -> list[list[Block]]:
    """Split blocks wherever a heading, a rule or the like comes between two."""
    runs: list[list[Block]] = []
    for block in blocks:
        if runs and not COMMENT.sub("", document.source[Span(runs[-1][-1].span.end, block.span.start)]).strip():
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _unattributed(document: Document, run: list[Block]) -> Iterator[Span]:
    is_introduced = False
    for block, following in zip(run, [*run[1:], None], strict=True):
        quotation = _bare_quotation(document, block)
        if quotation is None and _is_lead_in(block):
            is_introduced = _names_a_source(document, block.span)
        elif quotation and not is_introduced and not (following and _attributes(document, following, block)):
            yield quotation


def _is_lead_in(block: Block) -> bool:
    """Return whether a paragraph serves as a heading for what follows, as "From *Tides*:" does."""
    text = block.text.strip()
    is_label = text.rstrip("*_").endswith(":") or (text.startswith("**") and text.endswith("**"))
    return block.kind == "paragraph" and (is_label or text.lstrip("*_").startswith("From "))


def _attributes(document: Document, block: Block, quotation: Block) -> bool:
    is_next_entry = block.kind == quotation.kind == "entry"
    if is_next_entry or _STARTS_WITH_QUOTATION.match(block.text):
        return False
    if _ATTRIBUTION.match(block.text):
        return True
    return not block.text.rstrip("*_ \n").endswith(":") and has_citation(document, block.span)


def _bare_quotation(document: Document, block: Block) -> Span | None:
    """Return the quotation that is all of a block."""
    if is_unwritten(block.text):
        return None
    if opening := _STARTS_WITH_QUOTATION.match(block.text):
        may_be_bare = block.text.rstrip(".,;*_ \n").endswith(_LAST_CHARACTERS_OF_QUOTATION)
        quotations = quotations_in(document, block) if may_be_bare else []
        if len(quotations) != 1 or quotations[0].start != block.span.start + opening.end():
            return None
        rest = document.source[Span(quotations[0].end, block.span.end)]
        return None if has_words(COMMENT.sub("", rest)) else quotations[0]
    if block.kind != "block quote" or not has_words(block.text) or _NOTE.search(block.text):
        return None
    is_attributed = _DASH_AND_NAME.search(block.text) or has_citation(document, block.span)
    return None if is_attributed else document.source.trimmed(block.span)
