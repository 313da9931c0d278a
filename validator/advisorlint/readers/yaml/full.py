"""Reads any YAML, with its positions, its pitfalls and its syntax errors."""

from collections.abc import Iterator
from functools import partial

from ruamel.yaml.error import YAMLError

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry, KnowsKey, Parsed, Positions
from advisorlint.readers.yaml import parsers
from advisorlint.readers.yaml.builder import Builder, YamlDocument, YamlStream
from advisorlint.readers.yaml.pitfalls import check_wrapped_value, unspaced_comment
from advisorlint.readers.yaml.scalars import OLD_LINE_BREAKS, TO_STAND_INS
from advisorlint.readers.yaml.spaces import has_special_space, reject_special_spaces

# Outside the scalars, a # starts a comment unless it is part of an anchor or a tag.
_COMMENT = lazy_regex(r"""(?<![^ \t\n"'\[\]{},:])#.*""")
_HEADER_WITH_COMMENT = lazy_regex(r"[|>][-+0-9]{0,2}[ \t]+(#.*)")  # It lies inside its block scalar's span.
_UNSPACED_HASH = lazy_regex(r"#(?<=\S#)")


def read_in_full(source: Source, region: Span, knows_key: KnowsKey, *, several_documents: bool = False) -> Parsed:
    try:
        stream = _parse(source, region, several_documents=several_documents)
    except ReadError as error:
        if error.diagnostic.fix is None:
            raise
        from advisorlint.readers.yaml.quoting import review_quoting

        parse = partial(_parse, source, several_documents=False)
        raise ReadError(error.kind, review_quoting(source, region, error.diagnostic, knows_key, parse)) from None
    documents = [document for document in stream.documents if not document.is_empty]
    if has_special_space(source[region]):
        for document in documents:
            reject_special_spaces(source, document.entries)

    def positions() -> Positions:
        return Positions(entries=_entries(documents), comments=list(_comments(source, region, stream)))

    def diagnose(knows_key: KnowsKey) -> list[Diagnostic]:
        return list(_wrapped_value_diagnostics(source, documents, knows_key))

    diagnostics = [*stream.diagnostics, *_unspaced_comments(source, region, stream)]
    if len(documents) > 1:
        return Parsed([document.data for document in documents], positions, diagnostics, diagnose, has_records=True)
    return Parsed(documents[0].data if documents else None, positions, diagnostics, diagnose)


def _parse(source: Source, region: Span, *, several_documents: bool) -> YamlStream:
    text = source[region]
    has_stand_ins = not text.isascii() and any(line_break in text for line_break in OLD_LINE_BREAKS)
    if has_stand_ins:
        text = text.translate(TO_STAND_INS)
    if parsers.HAS_C_PARSER:
        # The C parser rejects some valid YAML, such as `[a:b]`, and is optional. So the other reports syntax errors.
        try:
            builder = Builder(source, region, parsers.c_events(text), has_stand_ins=has_stand_ins)
            return builder.build(several_documents=several_documents)
        except (YAMLError, UnicodeError):
            pass
        except ReadError as error:
            if error.kind != "syntax":
                raise
    try:
        builder = Builder(source, region, parsers.python_events(text), has_stand_ins=True)
        return builder.build(several_documents=several_documents)
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        from advisorlint.readers.yaml.errors import explain

        raise ReadError("syntax", explain(source, region, error)) from None


def _entries(documents: list[YamlDocument]) -> dict[DataPath, Entry]:
    if len(documents) == 1:
        return documents[0].entries
    entries: dict[DataPath, Entry] = {}
    for index, document in enumerate(documents):
        entries.update({(index, *path): entry for path, entry in document.entries.items()})
    return entries


def _comments(source: Source, region: Span, stream: YamlStream) -> Iterator[Span]:
    """The parsers skip comments, so look for them between the scalars."""
    gap_starts = [region.start, *(span.end for span in stream.scalar_spans)]
    gap_ends = [*(span.start for span in stream.scalar_spans), region.end]
    for start, end in zip(gap_starts, gap_ends, strict=True):
        for comment in _COMMENT.finditer(source.text, start, end):
            yield Span(*comment.span())
    for span in stream.scalar_spans:
        if header := _HEADER_WITH_COMMENT.match(source.text, *span):
            yield Span(*header.span(1))


def _unspaced_comments(source: Source, region: Span, stream: YamlStream) -> Iterator[Diagnostic]:
    if not _UNSPACED_HASH.search(source.text, *region):
        return
    for comment in _comments(source, region, stream):
        if _UNSPACED_HASH.match(source.text, comment.start):
            yield unspaced_comment(source.trimmed(comment))


def _wrapped_value_diagnostics(
    source: Source, documents: list[YamlDocument], knows_key: KnowsKey
) -> Iterator[Diagnostic]:
    for document in documents:
        for value in document.wrapped_values:
            if diagnostic := check_wrapped_value(source, value, document.data, knows_key):
                yield diagnostic
