"""The check for valid YAML that a host misreads, because it takes frontmatter a line at a time and has no parser."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Cause, Diagnostic, Fix
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath, children, to_pointer
from advisorlint.base.records import Record
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_count
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Field, NonEmpty, Text
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document

_PLAIN_VALUE = r'(?:"[^"\\\n]*+"|(?![{&*!>|\#])(?:[^ \t\n]++|[ \t](?!\#))++)'
_PLAIN_LINES = lazy_regex(
    rf"""---.*\n(?:
        [ ]*+(?:\#.*)?\n
      | ([ ]*+)[\w-]++:[ ]*+\n(?=\1[ ]++(?:-[ ]|[\w-]++:))
      | [ ]*+[\w-]++:[ ]++(?!\[.*(?:[^\]\n]$|')){_PLAIN_VALUE}\n
      | ([ ]*+)[\w-]++:[ ]++[>|]-?\n(?:\2[ ]++(?!---).*\n)++  # Block text.
      | [ ]*+-[ ]++(?![\w-]++:\s){_PLAIN_VALUE}\n
    )*+---\s*+""",
    re.VERBOSE | re.MULTILINE,
)
_BLOCK_HEADER = lazy_regex(r"(?P<indicator>[>|][-+0-9]*+)(?:[ \t]++(?P<comment>#.*))?")
_FROM_QUOTE_TO_QUOTE = lazy_regex("\"[^\"]*+\"?|'[^']*+'?")
_KNOWN_INDICATORS = (">", ">-", "|", "|-")
_LIST_INDENT = "  "


class _Obstacle(NamedTuple):
    reason: str
    help: str
    fix: Fix | None = None


class _Written(Record):
    """How one value is written."""

    document: Document
    name: str
    value: Any
    key: Span | None
    span: Span
    first_line: Span  # That of its key, if it has one.
    is_exact: bool  # Whether the host rejects the file unless it reads this value correctly.
    is_needed: bool  # Whether the host rejects the file unless it finds the key.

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
def line_by_line(
    context: FileContext, *, host: Text, exact: NonEmpty[Field], needed: NonEmpty[Field] = ()
) -> Iterator[Diagnostic]:
    """The frontmatter must load in a reader that knows only whole-line comments, indented blocks, block text, and
    values and `[...]` lists of one line.

    Options:
        host: The reader's name, for messages.
        exact: The fields that it must read correctly. Elsewhere, only what stops it is reported.
        needed: Further fields whose keys it must find, whatever it makes of their values.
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
            is_needed=to_pointer(path) in (*exact, *needed),
        )
        if diagnostic := _unreadable_form(written, host):
            # Joining the lines would hide a key or an item that is only indented too far.
            cause = _swallowed_line(context, written.span)
            yield diagnostic._replace(explained_by=cause, fix=None) if cause else diagnostic
        elif entry.key:
            yield from _misread_comment(written, comments.get(written.first_line), host)
            yield from _unindented_list(written, host)
            yield from _merged_items(written, context.schema.shape.at(path).keyword_values("minItems"), host)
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


def _merged_items(written: _Written, minimums: Iterable[int], host: str) -> Iterator[Diagnostic]:
    """The reader takes an apostrophe in a `[...]` list for an opening quote, and skips the commas after it."""
    if not (written.is_exact and isinstance(written.value, list) and written.text.startswith("[")):
        return
    read_count = _FROM_QUOTE_TO_QUOTE.sub("", written.text).count(",") + 1
    if read_count < max(minimums, default=0) <= len(written.value):
        message = f"{host} reads only {format_count(read_count, 'item')} in {written.name}, because of an apostrophe"
        yield Diagnostic(message, written.span, "put each item that has an apostrophe in double quotes")


def _unreadable_form(written: _Written, host: str) -> Diagnostic | None:
    header = _BLOCK_HEADER.match(written.text) if written.key else None
    obstacle = _unknown_syntax(written)
    obstacle = obstacle or (_unreadable_block(written, header["indicator"]) if header else _wrapped_value(written))
    if obstacle is None:
        return None
    location = written.key or written.document.source.trimmed(written.first_line)
    return Diagnostic(f"{host} cannot read {written.name}, as {obstacle.reason}", location, obstacle.help, obstacle.fix)


def _unknown_syntax(written: _Written) -> _Obstacle | None:
    source = written.document.source
    if written.is_needed and written.key and source[written.key].startswith(('"', "'")):
        return _Obstacle("its key is in quotes", "remove the quotes")
    if written.is_exact and written.text.startswith(("&", "*", "!")):
        return _Obstacle("it has an anchor, an alias or a tag", "write the value out")
    if written.is_exact and written.text.startswith("{"):
        return _Obstacle("it is in braces", "write each of its keys on an indented line")
    if not written.key and not source[written.first_line].lstrip().startswith("-"):
        return _Obstacle("it is not on the line of its dash", "move it up to that line")
    return None


def _unreadable_block(written: _Written, indicator: str) -> _Obstacle | None:
    if indicator not in _KNOWN_INDICATORS and (written.is_exact or _has_unreadable_line(written)):
        return _Obstacle(f"it starts with {indicator}", "write >, >-, | or |-")
    if "---" in written.later_lines:
        return _Obstacle("a line of it is ---", "remove that line")
    return None


def _wrapped_value(written: _Written) -> _Obstacle | None:
    if not written.later_lines or (written.key and written.is_block_collection):
        return None
    if written.key:
        does_harm = written.is_exact or _has_unreadable_line(written)
    else:  # In a list, a line with a dash is taken for the next item.
        does_harm = not all(line.startswith("- ") for line in written.later_lines)
    if not does_harm:
        return None
    help_text = "write it on one line"
    if written.key and isinstance(written.value, str):
        help_text += ", or as an indented block below >-"
    return _Obstacle("it runs over several lines", help_text, _joining_fix(written))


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
