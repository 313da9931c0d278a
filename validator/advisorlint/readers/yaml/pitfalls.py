"""Finds YAML that parses, but not as its author meant it, or not in every parser."""

import json
import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.readers.parsed import KnowsKey


class WrappedValue(Record):
    """A text, or a list or map in brackets, that takes several lines and is not itself inside brackets."""

    path: DataPath
    span: Span
    style: str  # Its first character if that is a quote, a bracket, | or >. Empty for plain text.
    parent_column: int  # Of its key or its dash, from 0.


_ITEM_LINE = lazy_regex(r"\n[ \t]*+(-[ \t]+\S.*)")
_KEY_LINE = lazy_regex(r"\n[ \t]*+(\w[\w.-]*+):(?!\S)")
# A line that looks like a key is part of an example if it is in a code block, an element or a here-document.
_EXAMPLE_OPENING = lazy_regex(r"(?P<fence>```|~~~)|<<-? ?[\"']?(?P<word>[A-Z]\w*+)|<(?P<tag>[\w-]++)>")


def truncated_value(kept: str, span: Span, comment: re.Match[str]) -> Diagnostic:
    """Report a plain text that ends at a comment which was probably meant as the rest of it."""
    lost = comment[1].rstrip()
    end = comment.start(1) + len(lost)
    fix = None
    if not re.fullmatch("[a-z0-9-]+", kept):  # After an identifier, it is most likely meant as a comment.
        quoted = json.dumps(kept + comment[0].rstrip(), ensure_ascii=False)
        fix = replacement("Put the whole value in quotes", Span(span.start, end), quoted, safe=False)
    return Diagnostic(
        f"YAML reads {format_value(lost)} as a comment, so the value ends before it",
        Span(comment.start(1), end),
        "put the whole value in quotes, or write a space after # if it is a comment",
        fix,
        kind="truncated-value",
    )


def unspaced_comment(span: Span) -> Diagnostic:
    return Diagnostic(
        "this comment has no space before its #, so strict YAML parsers reject the file",
        span,
        "put a space before the #, or make it part of a quoted value if it is text",
        kind="unportable-yaml",
    )


def check_wrapped_value(source: Source, value: WrappedValue, data: object, knows_key: KnowsKey) -> Diagnostic | None:
    """Report a line that does not belong in the value, or else one that is not indented. `data` is the document's."""
    return (
        _swallowed_item(source, value)
        or _swallowed_keys(source, value, data, knows_key)
        or _unindented_line(source, value)
    )


def _swallowed_item(source: Source, value: WrappedValue) -> Diagnostic | None:
    if value.style or not isinstance(value.path[-1], int):
        return None
    item = _ITEM_LINE.search(source.text, *value.span)
    if item is None:
        return None
    return Diagnostic(
        "this line is indented too far, so YAML reads it as part of the text of the item above",
        source.trimmed(Span(*item.span(1))),
        "line its - up with the one above; if both lines are one item, put that item in quotes",
        kind="swallowed-line",
    )


def _swallowed_keys(source: Source, value: WrappedValue, data: object, knows_key: KnowsKey) -> Diagnostic | None:
    if value.style in ("[", "{"):
        return None
    key_lines = list(_KEY_LINE.finditer(source.text, *value.span))
    key_depths = [depth for depth, segment in enumerate(value.path) if isinstance(segment, str)]
    if not key_lines or not key_depths:
        return None
    # For an item of a list, the map is the one that holds the list.
    map_path, owner = value.path[: key_depths[-1]], value.path[key_depths[-1]]
    present = _keys_at(data, map_path)
    missing = [line for line in key_lines if line[1] not in present and knows_key(map_path, line[1])]
    swallowed = list(_outside_examples(source, value.span, missing)) if missing else []
    if not swallowed:
        return None
    names = list(dict.fromkeys(line[1] for line in swallowed))
    help_text = f"line it up with {owner}; if it is text, start the line with another word"
    if value.style in ('"', "'"):
        help_text = f"close the quote above this line, and {help_text}"
    return Diagnostic(
        f"YAML reads this line as part of {owner}, so {join_words(names)} {'is' if len(names) == 1 else 'are'} not set",
        Span(*swallowed[0].span(1)),
        help_text,
        kind="swallowed-line",
    )


def _keys_at(data: object, path: DataPath) -> dict[str, object]:
    for segment in path:
        if isinstance(data, dict):
            data = data.get(segment)  # A merge key is in the path, but not in the data.
        elif isinstance(data, list):
            data = data[int(segment)]
    return data if isinstance(data, dict) else {}


def _outside_examples(source: Source, value: Span, lines: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    examples = _examples(source, value)
    example = next(examples, None)
    for line in lines:
        while example and example.end <= line.start(1):
            example = next(examples, None)
        if example is None or line.start(1) < example.start:
            yield line


def _examples(source: Source, value: Span) -> Iterator[Span]:
    """The code blocks, elements and here-documents in a text, in order."""
    offset = value.start
    absent: set[str] = set()
    while opening := _EXAMPLE_OPENING.search(source.text, offset, value.end):
        offset = opening.end()
        closing = opening["fence"] or opening["word"] or f"</{opening['tag']}>"
        end = -1 if closing in absent else source.text.find(closing, offset, value.end)
        if end < 0:
            absent.add(closing)
            continue
        offset = end + len(closing)
        yield Span(opening.start(), offset)


def _unindented_line(source: Source, value: WrappedValue) -> Diagnostic | None:
    """YAML 1.2 wants each further line of a quoted or bracketed value to the right of the value's key or dash."""
    if value.style not in ('"', "'", "[", "{"):
        return None
    in_brackets = value.style in "[{"
    shallow_line = re.compile(rf"\n {{0,{value.parent_column}}}+(?! )[ \t]*+([^\n]+)")
    for line in shallow_line.finditer(source.text, *value.span):
        # npm's yaml also accepts a last bracket that lines up with the key, and that style is common.
        is_aligned_closer = line.start(1) == value.span.end - 1 and line[0].count(" ") == value.parent_column
        if in_brackets and (is_aligned_closer or line[1].startswith("#")):
            continue
        kind = "a value in brackets" if in_brackets else "a quoted value"
        return Diagnostic(
            f"this line continues {kind} but is not indented enough, so strict YAML parsers reject the file",
            source.trimmed(Span(*line.span(1))),
            f"indent each further line of the value by {value.parent_column + 2} spaces",
            kind="unindented-yaml",
        )
    return None
