"""Builds values and positions from a YAML parser's events, so that no tag makes an object and the limits hold."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ruamel.yaml import events

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry, repeated_key
from advisorlint.readers.yaml.pitfalls import WrappedValue, truncated_value, unspaced_comment
from advisorlint.readers.yaml.scalars import CUT, FROM_STAND_INS, join_surrogates, plain_value

_CORE = "tag:yaml.org,2002:"
_TEXT_TAG = _CORE + "str"
_TYPES_BY_TAG: dict[str, tuple[type, ...]] = {
    _TEXT_TAG: (str,),
    _CORE + "int": (int,),
    _CORE + "float": (float, int),
    _CORE + "bool": (bool,),
    _CORE + "null": (type(None),),
    _CORE + "seq": (list,),
    _CORE + "map": (dict,),
}
_UNSUPPORTED_TAG = "YAML reads a leading ! as a tag, and tags are not supported"
_COLON = lazy_regex(r"[ \t]*:")
_UNSPACED_HEADER_COMMENT = lazy_regex(r"[|>][-+0-9]{0,2}(#.*)")
_LEADING_BLANK_LINES = lazy_regex(r"[|>][-+]?+(?![0-9]).*+\n(?P<blank>(?: *+\n)++)(?P<indent> *+)")


class _Node:
    """Quicker to create than a named tuple, and there is one for every value."""

    __slots__ = ("height", "span", "style", "value")

    def __init__(self, value: Any, span: Span, height: int = 0, style: str | None = None) -> None:
        self.value = value
        self.span = span
        self.height = height  # The levels of nesting inside it.
        self.style = style  # As in `WrappedValue`. None for an alias, and for a list or map without brackets.


class _Anchor(Record):
    node: _Node
    value_count: int
    byte_count: int  # Of its text, with the aliases in it written out.


class YamlDocument(NamedTuple):
    """One document of a YAML text. The paths start at its root."""

    data: Any
    entries: dict[DataPath, Entry]
    wrapped_values: list[WrappedValue]

    @property
    def is_empty(self) -> bool:
        span = self.entries[()].value
        return span.start == span.end


class YamlStream(Record):
    documents: list[YamlDocument]
    scalar_spans: list[Span]  # In order, and with the keys.
    diagnostics: list[Diagnostic]


class Builder:
    """Consumes the events for the text in one region of a file."""

    def __init__(self, source: Source, region: Span, stream: Iterator[Any], *, has_stand_ins: bool) -> None:
        self._source = source
        self._region = region
        self._stream = stream
        self._has_stand_ins = has_stand_ins
        self._has_hash = "#" in source[region]  # Most frontmatter has no comment to look for.
        self._scalar_spans: list[Span] = []
        self._diagnostics: list[Diagnostic] = []
        self._value_count = 0
        self._aliased_bytes = 0
        # These belong to the current document.
        self._entries: dict[DataPath, Entry] = {}
        self._anchors: dict[str, _Anchor] = {}
        self._wrapped_values: list[WrappedValue] = []

    def build(self, *, several_documents: bool) -> YamlStream:
        next(self._stream)  # The start of the stream.
        documents: list[YamlDocument] = []
        while isinstance(event := next(self._stream), events.DocumentStartEvent):
            if documents and not several_documents:
                message = "a second YAML document starts here"
                raise ReadError("syntax", Diagnostic(message, self._span(event), "keep one document in the file"))
            documents.append(self._document())
        return YamlStream(documents=documents, scalar_spans=self._scalar_spans, diagnostics=self._diagnostics)

    def _document(self) -> YamlDocument:
        self._entries, self._anchors, self._wrapped_values = {}, {}, []
        root = self._node(next(self._stream), (), in_flow=False)
        self._entries[()] = Entry(None, root.span)
        next(self._stream)  # The end of the document.
        return YamlDocument(root.value, self._entries, self._wrapped_values)

    def _span(self, event: Any) -> Span:
        offset = self._region.start
        return Span(offset + event.start_mark.index, offset + event.end_mark.index)

    def _needs_quotes(self, message: str, span: Span) -> ReadError:
        from advisorlint.readers.yaml.value_errors import needs_quotes

        return ReadError("syntax", needs_quotes(self._source, self._region, span.start, message))

    def _node(self, event: Any, path: DataPath, *, in_flow: bool) -> _Node:
        span = self._span(event)
        if isinstance(event, events.AliasEvent):
            return self._alias(event.anchor, span, depth=len(path))
        tag = event.tag
        if tag is not None and tag not in _TYPES_BY_TAG:
            raise self._needs_quotes(_UNSUPPORTED_TAG, span)
        count_before, aliased_before = self._value_count, self._aliased_bytes
        self._value_count += 1
        if self._value_count > limits.VALUES:
            raise limits.too_many(span)
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, tag, span, in_flow=in_flow)
        elif len(path) >= limits.DEPTH:
            raise limits.too_deep(span)
        elif isinstance(event, events.MappingStartEvent):
            node = self._mapping(event, path, span)
        else:
            node = self._sequence(event, path, span)
        if tag is not None:
            _reject_wrong_tag(tag, node.value, span)
        if event.anchor:
            byte_count = self._byte_count(node.span) + self._aliased_bytes - aliased_before
            self._anchors[event.anchor] = _Anchor(
                node=node, value_count=self._value_count - count_before, byte_count=byte_count
            )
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
        return _Node(anchor.node.value, span, anchor.node.height)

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

    def _scalar(self, event: Any, tag: str | None, span: Span, *, in_flow: bool) -> _Node:
        text = self._text(event)
        if event.style in ("|", ">"):
            span = self._source.trimmed(span)
            _reject_long_blank_line(self._source, span)
            if comment := _UNSPACED_HEADER_COMMENT.match(self._source.text, span.start):
                self._diagnostics.append(unspaced_comment(Span(*comment.span(1))))
        self._scalar_spans.append(span)
        if tag == _TEXT_TAG or (event.style and tag is None):
            return _Node(text, span, style=event.style or "")
        value = plain_value(text)
        if self._has_hash and not in_flow and isinstance(value, str):
            comment = CUT.match(self._source.text, span.end, self._region.end)
            if comment:
                self._diagnostics.append(truncated_value(text, span, comment))
        return _Node(value, span, style=event.style or "")

    def _sequence(self, start_event: Any, path: DataPath, start: Span) -> _Node:
        in_flow = bool(start_event.flow_style)
        items: list[Any] = []
        height, end = 0, start.end
        while not isinstance(event := next(self._stream), events.SequenceEndEvent):
            item_path = (*path, len(items))
            item = self._node(event, item_path, in_flow=in_flow)
            self._entries[item_path] = Entry(None, item.span)
            if not in_flow and self._is_wrapped(item):
                self._add_wrapped(item_path, item, start)
            items.append(item.value)
            if item.height > height:
                height = item.height
            end = item.span.end
        if in_flow:
            end = max(end, self._span(event).end)
        return _Node(items, Span(start.start, end), height + 1, "[" if in_flow else None)

    def _mapping(self, start_event: Any, path: DataPath, start: Span) -> _Node:
        in_flow = bool(start_event.flow_style)
        values: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        height, end = 0, start.end
        while not isinstance(event := next(self._stream), events.MappingEndEvent):
            key, key_span = self._key(event, path, start)
            child = self._node(next(self._stream), (*path, key), in_flow=in_flow)
            if child.value is None and child.span.start == child.span.end:
                child.span = self._after_colon(key_span)
            self._entries[*path, key] = Entry(key_span, child.span)
            if not in_flow and self._is_wrapped(child):
                self._add_wrapped((*path, key), child, start)
            if child.height > height:
                height = child.height
            end = child.span.end
            if key == "<<" and _is_plain(event) and (inherited := _merge(child.value)) is not None:
                merged = inherited
            else:
                values[key] = child.value
        if in_flow:
            end = max(end, self._span(event).end)
        return _Node(merged | values, Span(start.start, end), height + 1, "{" if in_flow else None)

    def _is_wrapped(self, node: _Node) -> bool:
        return node.style is not None and self._source.text.find("\n", *node.span) >= 0

    def _add_wrapped(self, path: DataPath, node: _Node, parent_start: Span) -> None:
        text = self._source.text
        # The event that starts a map ends at its first key. That of a list ends at its first dash, or just after it.
        offset = parent_start.end
        if isinstance(path[-1], int) and not text.startswith("-", offset):
            offset -= 1
        parent_column = offset - (text.rfind("\n", 0, offset) + 1)
        value = WrappedValue(path=path, span=node.span, style=node.style or "", parent_column=parent_column)
        self._wrapped_values.append(value)

    def _after_colon(self, key: Span) -> Span:
        """The position of a value that is left out. The two parsers do not agree on it."""
        colon = _COLON.match(self._source.text, key.end)
        offset = colon.end() if colon else key.end
        return Span(offset, offset)

    def _key(self, event: Any, path: DataPath, parent: Span) -> tuple[str, Span]:
        if not isinstance(event, events.ScalarEvent):
            raise self._needs_quotes("YAML reads this as a map whose key is not text", parent)
        name, span = self._text(event), self._span(event)
        if event.tag is not None:
            _reject_wrong_tag(event.tag, name if event.tag == _TEXT_TAG else plain_value(name), span)
        self._scalar_spans.append(span)
        earlier = self._entries.get((*path, name))
        if earlier and earlier.key:
            raise repeated_key(self._source, name, earlier.key, span)
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(
                node=_Node(name, span), value_count=1, byte_count=self._byte_count(span)
            )
        return name, span


def _reject_long_blank_line(source: Source, block: Span) -> None:
    """A blank line above a block's text sets its indentation too. `parsers` has hidden such lines from the parser."""
    start = _LEADING_BLANK_LINES.match(source.text, *block)
    if start is None:
        return
    offset = source.text.find(start["indent"] + " ", *start.span("blank"))
    if offset >= 0:
        message = "this blank line has more spaces than the text below it, so YAML cannot read that text"
        span = Span(offset, source.text.index("\n", offset))
        raise ReadError("syntax", Diagnostic(message, span, "delete the line, or its spaces"))


def _reject_wrong_tag(tag: str, value: Any, span: Span) -> None:
    """Other parsers fail on a tag that they do not know, and on one that names another type than the value's."""
    if tag not in _TYPES_BY_TAG:
        help_text = "remove the tag, or put the whole key in quotes"
        raise ReadError("syntax", Diagnostic(_UNSUPPORTED_TAG, span, help_text))
    if type(value) not in _TYPES_BY_TAG[tag]:
        message = f"the tag !!{tag.removeprefix(_CORE)} does not fit what follows it"
        raise ReadError("syntax", Diagnostic(message, span, "remove the tag"))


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
