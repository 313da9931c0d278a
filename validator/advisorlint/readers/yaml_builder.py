"""Builds values and positions from a YAML parser's events, so that no tag makes an object and the limits hold."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ruamel.yaml import events

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError, replacement
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.parsed import Entry, Parsed, Positions, repeated_key
from advisorlint.readers.yaml_scalars import FROM_STAND_INS, join_surrogates, plain_value
from advisorlint.readers.yaml_statements import CUT

_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = {"!", _CORE + "str"}
_SUPPORTED_TAGS = {None, *_TEXT_TAGS, *(_CORE + name for name in ("int", "float", "bool", "null", "seq", "map"))}
_COLON = re.compile(r"[ \t]*:")
_COMMENT = re.compile(r"(?<![^ \t\n])#[^\n]*")


class _Node(NamedTuple):
    value: Any
    span: Span
    height: int = 0  # The levels of nesting inside it.


class _Anchor(NamedTuple):
    node: _Node
    value_count: int
    byte_count: int  # Of its text, with the aliases in it written out.


class Builder:
    """Consumes the events for the text in one region of a file."""

    def __init__(self, source: Source, region: Span, stream: Iterator[Any], *, has_stand_ins: bool) -> None:
        self._source = source
        self._region = region
        self._stream = stream
        self._has_stand_ins = has_stand_ins
        self._entries: dict[DataPath, Entry] = {}
        self._scalar_spans: list[Span] = []
        self._anchors: dict[str, _Anchor] = {}
        self._diagnostics: list[Diagnostic] = []
        self._value_count = 0
        self._aliased_bytes = 0

    def build(self) -> Parsed:
        next(self._stream)  # The start of the stream.
        if not isinstance(next(self._stream), events.DocumentStartEvent):
            return Parsed(None, self._positions)
        root = self._node(next(self._stream), (), in_flow=False)
        self._entries[()] = Entry(None, root.span)
        next(self._stream)  # The end of the document.
        event = next(self._stream)
        if isinstance(event, events.DocumentStartEvent):
            message = "a second YAML document starts here"
            raise ReadError("syntax", Diagnostic(message, self._span(event), "keep one document in the file"))
        return Parsed(root.value, self._positions, self._diagnostics)

    def _positions(self) -> Positions:
        # The parsers skip comments, but outside the scalars every # starts one.
        gap_starts = [self._region.start, *(span.end for span in self._scalar_spans)]
        gap_ends = [*(span.start for span in self._scalar_spans), self._region.end]
        comments: list[Span] = []
        for start, end in zip(gap_starts, gap_ends, strict=True):
            comments += [Span(*comment.span()) for comment in _COMMENT.finditer(self._source.text, start, end)]
        return Positions(self._entries, comments)

    def _span(self, event: Any) -> Span:
        return Span(self._region.start + event.start_mark.index, self._region.start + event.end_mark.index)

    def _needs_quotes(self, message: str, span: Span) -> ReadError:
        from advisorlint.readers.yaml_value_errors import needs_quotes

        return ReadError("syntax", needs_quotes(self._source, self._region, span.start, message))

    def _node(self, event: Any, path: DataPath, *, in_flow: bool) -> _Node:
        span = self._span(event)
        if isinstance(event, events.AliasEvent):
            return self._alias(event.anchor, span, depth=len(path))
        if event.tag not in _SUPPORTED_TAGS:
            raise self._needs_quotes("YAML reads a leading ! as a tag, and tags are not supported", span)
        count_before, aliased_before = self._value_count, self._aliased_bytes
        self._value_count += 1
        if self._value_count > limits.VALUES:
            raise limits.too_many(span)
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, span, in_flow=in_flow)
        elif len(path) >= limits.DEPTH:
            raise limits.too_deep(span)
        elif isinstance(event, events.MappingStartEvent):
            node = self._mapping(event, path, span)
        else:
            node = self._sequence(event, path, span)
        if event.anchor:
            byte_count = self._byte_count(node.span) + self._aliased_bytes - aliased_before
            self._anchors[event.anchor] = _Anchor(node, self._value_count - count_before, byte_count)
        return node

    def _alias(self, name: str, span: Span, depth: int) -> _Node:
        if name not in self._anchors:
            raise self._needs_quotes("YAML reads a leading * as an alias, and no anchor has this name", span)
        anchor = self._anchors[name]
        self._value_count += anchor.value_count
        if self._value_count > limits.VALUES:
            raise limits.too_many(span)
        self._aliased_bytes += anchor.byte_count
        if self._region_bytes + self._aliased_bytes > limits.FILE_BYTES:
            raise limits.too_much_text(span)
        if depth + anchor.node.height > limits.DEPTH:
            raise limits.too_deep(span)
        return anchor.node._replace(span=span)

    @cached_property
    def _region_bytes(self) -> int:
        return self._byte_count(self._region)

    def _byte_count(self, span: Span) -> int:
        return len(self._source[span].encode(errors="replace"))

    def _text(self, event: Any) -> str:
        text: str = event.value.translate(FROM_STAND_INS) if self._has_stand_ins else event.value
        if event.style == '"' and not text.isascii():
            return join_surrogates(text)
        return text

    def _scalar(self, event: Any, span: Span, *, in_flow: bool) -> _Node:
        text = self._text(event)
        if event.style in ("|", ">"):
            span = self._source.trimmed(span)
        self._scalar_spans.append(span)
        if event.tag in _TEXT_TAGS or (event.style and event.tag is None):
            return _Node(text, span)
        value = plain_value(text)
        comment = CUT.match(self._source.text, span.end, self._region.end)
        if comment and not in_flow and isinstance(value, str):
            self._diagnostics.append(_truncated_value(text, span, comment))
        return _Node(value, span)

    def _sequence(self, start_event: Any, path: DataPath, start: Span) -> _Node:
        in_flow = bool(start_event.flow_style)
        items: list[Any] = []
        height, end = 0, start.end
        while not isinstance(event := next(self._stream), events.SequenceEndEvent):
            item_path = (*path, len(items))
            item = self._node(event, item_path, in_flow=in_flow)
            self._entries[item_path] = Entry(None, item.span)
            items.append(item.value)
            height, end = max(height, item.height), item.span.end
        if in_flow:
            end = max(end, self._span(event).end)
        return _Node(items, Span(start.start, end), height + 1)

    def _mapping(self, start_event: Any, path: DataPath, start: Span) -> _Node:
        in_flow = bool(start_event.flow_style)
        values: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        height, end = 0, start.end
        while not isinstance(event := next(self._stream), events.MappingEndEvent):
            key, key_span = self._key(event, path, start)
            child = self._node(next(self._stream), (*path, key), in_flow=in_flow)
            if child.span.start == child.span.end:
                child = child._replace(span=self._after_colon(key_span))
            self._entries[*path, key] = Entry(key_span, child.span)
            height, end = max(height, child.height), child.span.end
            if key == "<<" and _is_plain(event) and (inherited := _merge(child.value)) is not None:
                merged = inherited
            else:
                values[key] = child.value
        if in_flow:
            end = max(end, self._span(event).end)
        return _Node(merged | values, Span(start.start, end), height + 1)

    def _after_colon(self, key: Span) -> Span:
        """The position of a value that is left out. The two parsers do not agree on it."""
        colon = _COLON.match(self._source.text, key.end)
        offset = colon.end() if colon else key.end
        return Span(offset, offset)

    def _key(self, event: Any, path: DataPath, parent: Span) -> tuple[str, Span]:
        if not isinstance(event, events.ScalarEvent):
            raise self._needs_quotes("YAML reads this as a map whose key is not text", parent)
        name, span = self._text(event), self._span(event)
        self._scalar_spans.append(span)
        earlier = self._entries.get((*path, name))
        if earlier and earlier.key:
            raise repeated_key(self._source, name, earlier.key, span)
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(_Node(name, span), value_count=1, byte_count=self._byte_count(span))
        return name, span


def _is_plain(scalar_event: Any) -> bool:
    """Whether a scalar has neither quotes nor a tag, either of which makes it ordinary text."""
    return not scalar_event.style and scalar_event.tag is None


def _merge(value: Any) -> dict[str, Any] | None:
    """The keys that `<<: value` adds to a map, or None if `value` is neither a map nor a list of maps."""
    mappings = value if isinstance(value, list) else [value]
    if not all(isinstance(mapping, dict) for mapping in mappings):
        return None
    merged: dict[str, Any] = {}
    for mapping in reversed(mappings):  # An earlier map wins.
        merged.update(mapping)
    return merged


def _truncated_value(kept: str, span: Span, comment: re.Match[str]) -> Diagnostic:
    lost = comment[1].rstrip()
    end = comment.start(1) + len(lost)
    fix = None
    if not re.fullmatch("[a-z0-9-]+", kept):  # After an identifier, it is most likely meant as a comment.
        quoted = json.dumps(kept + comment[0].rstrip(), ensure_ascii=False)
        fix = replacement("Put the whole value in quotes", Span(span.start, end), quoted, safe=False)
    return Diagnostic(
        f"YAML takes {format_value(lost)} for a comment, so the value ends before it",
        Span(comment.start(1), end),
        "put the whole value in quotes, or write a space after # if it is a comment",
        fix,
        kind="truncated-value",
    )
