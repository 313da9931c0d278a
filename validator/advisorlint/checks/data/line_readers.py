"""The check for valid YAML that a host misreads, because it takes frontmatter a line at a time and has no parser."""

import re
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import Cause, Diagnostic, Fix
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath, children, to_pointer
from advisorlint.base.records import Record
from advisorlint.base.source import Edit, Source, Span
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Field, NonEmpty, Text
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document

_PLAIN_VALUE = r"(?![{&*!>|#])(?:[^ \t\n]|[ \t](?!\#))++"
_PLAIN_LINES = lazy_regex(
    rf"""---.*\n(?:
        [ ]*+(?:\#.*)?\n
      | ([ ]*+)[\w-]++:[ ]*+\n(?=\1[ ]++(?:-[ ]|[\w-]++:))
      | [ ]*+[\w-]++:[ ]++(?!\[.*[^\]\n]$){_PLAIN_VALUE}\n
      | [ ]*+-[ ]++(?![\w-]++:\s){_PLAIN_VALUE}\n
    )*+---\s*+""",
    re.VERBOSE | re.MULTILINE,
)
_BLOCK_HEADER = lazy_regex(r"(?P<indicator>[>|][-+0-9]*+)(?:[ \t]++(?P<comment>#.*))?")
_KNOWN_INDICATORS = (">", ">-", "|", "|-")
_LIST_INDENT = "  "


class _Written(Record):
    """How one value is written."""

    document: Document
    name: str
    value: Any
    key: Span | None
    span: Span
    first_line: Span  # That of its key, or of its dash.
    is_exact: bool  # Whether the host rejects the file unless it reads this value correctly.

    @property
    def text(self) -> str:
        return self.document.source[self.span]

    @property
    def is_block_collection(self) -> bool:
        return isinstance(self.value, list | dict) and not self.text.startswith(("[", "{", "*", "&", "!"))

    @property
    def later_lines(self) -> list[str]:
        """Its lines after the first, without blank ones and comments."""
        lines = map(str.strip, self.document.source.text[self.first_line.end : self.span.end].split("\n"))
        return [line for line in lines if line and not line.startswith("#")]


@check()
def line_by_line(context: FileContext, *, host: Text, exact: NonEmpty[Field]) -> Iterator[Diagnostic]:
    """The frontmatter must load in a reader that knows only whole-line comments, indented blocks, block text, and
    values and `[...]` lists of one line.

    Options:
        host: The reader's name, for messages.
        exact: The fields that it must read correctly. Elsewhere, only what stops it is reported.
    """
    document = context.document
    if _PLAIN_LINES.fullmatch(document.source.text, 0, document.body.start):
        return  # Nearly every file ends here, without the second parse that positions need.
    comments = {document.source.line_at(comment.start): comment for comment in document.comments()}
    pending: list[tuple[DataPath, Any]] = [((key,), value) for key, value in children(document.data)]
    for path, value in pending:
        entry = document.entry(path)
        if entry is None or context.is_invalid(path):
            continue
        written = _Written(
            document=document,
            name=document.name(path),
            value=value,
            key=entry.key,
            span=entry.value,
            first_line=document.source.line_at((entry.key or entry.value).start),
            is_exact=to_pointer(path) in exact,
        )
        if diagnostic := _unreadable_form(written, host):
            # Joining the lines would hide a key or an item that is only indented too far.
            cause = _swallowed_line(context, written.span)
            yield diagnostic._replace(explained_by=cause, fix=None) if cause else diagnostic
        elif entry.key:
            yield from _misread_comment(written, comments.get(written.first_line), host)
            yield from _unindented_list(written, host)
        if written.is_block_collection and entry.key:
            pending += [((*path, key), child) for key, child in children(value)]


def _swallowed_line(context: FileContext, value: Span) -> Cause | None:
    for diagnostic in context.reading_diagnostics:
        line = diagnostic.location
        if diagnostic.kind == "swallowed-line" and isinstance(line, Span) and line.overlaps(value):
            return Cause(check_name="reading", span=line)
    return None


def _misread_comment(written: _Written, comment: Span | None, host: str) -> Iterator[Diagnostic]:
    source = written.document.source
    if header := _BLOCK_HEADER.match(source.text, written.span.start, written.first_line.end):
        comment = Span(*header.span("comment")) if header["comment"] else None
        does_harm = written.is_exact or _has_unreadable_line(written)
    else:
        does_harm = written.is_exact or (written.is_block_collection and isinstance(written.value, list))
    if comment is None or not does_harm:
        return
    line = written.first_line
    before = source[Span(line.start, comment.start)].rstrip()
    indent = before.removesuffix(before.lstrip())
    moved = Edit(Span(line.start, line.start), f"{indent}{source[comment].rstrip()}\n")
    removed = Edit(Span(line.start + len(before), line.end), "")
    fix = _safe_fix("Move the comment to the line above", [moved, removed], written.document)
    message = f"{host} reads this comment as part of {written.name}"
    yield Diagnostic(message, source.trimmed(comment), "put the comment on a line of its own", fix)


def _unindented_list(written: _Written, host: str) -> Iterator[Diagnostic]:
    source = written.document.source
    if not (written.key and written.is_block_collection and isinstance(written.value, list)):
        return
    first_item = source.position(written.span.start)
    if first_item.column > source.position(written.key.start).column:
        return
    lines = map(source.line, range(first_item.line, source.position(written.span.end - 1).line + 1))
    edits = [Edit(Span(line.start, line.start), _LIST_INDENT) for line in lines if source[line].strip()]
    fix = _safe_fix("Indent the list", edits, written.document)
    message = f"{host} cannot read the list of {written.name}, as it is not indented"
    yield Diagnostic(message, written.key, "indent each item further than this key", fix)


def _unreadable_form(written: _Written, host: str) -> Diagnostic | None:
    location = written.key or written.document.source.trimmed(written.first_line)
    opening = f"{host} cannot read {written.name}"
    text = written.text
    if written.is_exact and written.key and written.document.source[written.key].startswith(('"', "'")):
        return Diagnostic(f"{opening}, as its key is in quotes", location, "remove the quotes")
    if written.is_exact and text.startswith(("&", "*", "!")):
        return Diagnostic(f"{opening}, as it has an anchor, an alias or a tag", location, "write the value out")
    if written.is_exact and text.startswith("{"):
        return Diagnostic(f"{opening}, as it is in braces", location, "write each of its keys on an indented line")
    if written.key and (header := _BLOCK_HEADER.match(text)):
        is_known = header["indicator"] in _KNOWN_INDICATORS
        if not is_known and (written.is_exact or _has_unreadable_line(written)):
            return Diagnostic(f"{opening}, as it starts with {header['indicator']}", location, "write >, >-, | or |-")
        if "---" in written.later_lines:
            return Diagnostic(f"{opening}, as a line of it is ---", location, "remove that line")
        return None
    if not written.later_lines or (written.key and written.is_block_collection):
        return None
    if written.key is None or written.is_exact or _has_unreadable_line(written):
        help_text = "write it on one line"
        if written.key and isinstance(written.value, str):
            help_text += ", or as an indented block below >-"
        return Diagnostic(f"{opening}, as it runs over several lines", location, help_text, _joining_fix(written))
    return None


def _has_unreadable_line(written: _Written) -> bool:
    """A later line with a colon is taken for a key, and does no harm. Any other stops the reader."""
    return any(":" not in line or line.startswith("- ") for line in written.later_lines)


def _joining_fix(written: _Written) -> Fix | None:
    span = Span(written.first_line.start, written.span.end)
    first_line, *later_lines = written.document.source[span].split("\n")
    if any(line.lstrip().startswith("#") for line in later_lines):
        return None
    joined = " ".join([first_line.rstrip(), *map(str.strip, later_lines)])
    return _safe_fix("Join the lines", [Edit(span, joined)], written.document)


def _safe_fix(title: str, edits: list[Edit], document: Document) -> Fix | None:
    """Return the fix only if a YAML parser reads the same data afterwards."""
    edited = Document(Source(document.source.path, document.source.edited(edits)), document.notation)
    is_same = not edited.failure and repr(edited.written) == repr(document.written)  # A NaN is not equal to itself.
    return Fix(title, tuple(edits), safe=True) if is_same else None
