"""YAML 1.2 into JSON values. They are built from parser events, so no tag makes an object and depth is counted."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from _ruamel_yaml import CParser
from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError, replacement
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.readers import yaml_errors
from advisorlint.readers.parsed import Entry, Layout, Parsed, repeated_key
from advisorlint.readers.yaml_statements import CUT

_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?[0-9]{1,300})|(?P<based>0o[0-7]{1,300}|0x[0-9a-fA-F]{1,300})"
    r"|(?P<real>[-+]?(?:\.[0-9]+|[0-9]++(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)
_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = {"!", _CORE + "str"}
_TAGS = {None, *_TEXT_TAGS, *(_CORE + name for name in ("int", "float", "bool", "null", "seq", "map"))}
_COMMENT = re.compile(r"(?<![^ \t\n])#[^\n]*")

# Both parsers end a line at these, as YAML 1.1 did. Noncharacters stand in for them while parsing.
_OLD_BREAKS, _STAND_INS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"
_HIDE, _RESTORE = str.maketrans(_OLD_BREAKS, _STAND_INS), str.maketrans(_STAND_INS + "\ufdd3", _OLD_BREAKS + "\t")
_BLANKS = re.compile(r"(?P<indent>^[ \t]++(?=[^\n#]))|(?P<inner>(?<=[^\s:,\[{-])[ \t]++(?=[^\n#,\]}]))|[ \t]++", re.M)


def read_yaml(source: Source, region: Span) -> Parsed:
    """Read the part of `source` in `region`. A region with no value in it gives None."""
    text = source[region]
    hidden = any(mark in text for mark in _OLD_BREAKS)
    text = text.translate(_HIDE) if hidden else text
    try:
        return _Builder(source, region, iter(CParser(text).get_event, None), hidden).document()
    except (YAMLError, UnicodeError) as error:
        refusal = error
    # The C scanner refuses some valid YAML, such as `[a:b]`. The pure one has the last word on that.
    try:
        stream = YAML(typ="safe", pure=True).parse(_BLANKS.sub(_without_tabs, text) if "\t" in text else text)
        return _Builder(source, region, iter(stream), hidden=True).document()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        diagnostic = yaml_errors.explain(source, region, refusal, error)
        raise ReadError("syntax", diagnostic) from None


def _without_tabs(blanks: re.Match[str]) -> str:
    """The pure scanner refuses most tabs, and YAML only those that indent. One inside a text gets a stand-in."""
    return blanks[0] if blanks["indent"] else blanks[0].replace("\t", "\ufdd3" if blanks["inner"] else " ")


def _plain_value(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    match = _NUMBER.fullmatch(text)
    if match is None:
        return text
    if match["whole"] or match["based"]:
        return int(text, 0 if match["based"] else 10)
    return float(text if match["real"] else text.replace(".", ""))


class _Node(NamedTuple):
    value: Any
    span: Span
    height: int = 0


class _Builder:
    def __init__(self, source: Source, region: Span, stream: Iterator[Any], hidden: bool) -> None:
        self._source = source
        self._region = region
        self._stream = stream
        self._hidden = hidden
        self._entries: dict[DataPath, Entry] = {}
        self._scalars: list[Span] = []
        self._anchors: dict[str, tuple[_Node, int]] = {}
        self._diagnostics: list[Diagnostic] = []
        self._count = 0

    def document(self) -> Parsed:
        next(self._stream)
        value = None
        if isinstance(next(self._stream), events.DocumentStartEvent):
            value, span, _ = self._node(next(self._stream), (), flow=False)
            self._entries[()] = Entry(None, span)
            next(self._stream)
            if isinstance(event := next(self._stream), events.DocumentStartEvent):
                diagnostic = Diagnostic(
                    "a second YAML document starts here", self._span(event), "keep one document in the file"
                )
                raise ReadError("syntax", diagnostic)
        return Parsed(value, self._layout, self._diagnostics)

    def _layout(self) -> Layout:
        text, (start, end) = self._source.text, self._region
        gaps = zip(
            [start, *(span.end for span in self._scalars)], [*(s.start for s in self._scalars), end], strict=True
        )
        return Layout(self._entries, [Span(*found.span()) for gap in gaps for found in _COMMENT.finditer(text, *gap)])

    def _span(self, event: Any) -> Span:
        return Span(self._region.start + event.start_mark.index, self._region.start + event.end_mark.index)

    def _refuse(self, message: str, span: Span) -> ReadError:
        return ReadError("syntax", yaml_errors.unquoted(self._source, self._region, span.start, message))

    def _node(self, event: Any, path: DataPath, flow: bool) -> _Node:
        span, before = self._span(event), self._count
        if isinstance(event, events.AliasEvent):
            return self._alias(event.anchor, span, len(path))
        if event.tag not in _TAGS:
            raise self._refuse("YAML reads a leading ! as a tag, and tags are not supported", span)
        self._count += 1
        if self._count > limits.VALUES:
            raise limits.too_many(span)
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, span, flow)
        elif len(path) >= limits.DEPTH:
            raise limits.too_deep(span)
        else:
            node = self._collection(event, path, span)
        if event.anchor:
            self._anchors[event.anchor] = node, self._count - before
        return node

    def _alias(self, name: str, span: Span, depth: int) -> _Node:
        if name not in self._anchors:
            raise self._refuse("YAML reads a leading * as an alias, and no anchor has this name", span)
        node, size = self._anchors[name]
        self._count += size
        if self._count > limits.VALUES:
            raise limits.too_many(span)
        if depth + node.height > limits.DEPTH:
            raise limits.too_deep(span)
        return node._replace(span=span)

    def _text(self, event: Any) -> str:
        text: str = event.value.translate(_RESTORE) if self._hidden else event.value
        if event.style == '"' and not text.isascii():  # An escaped surrogate pair is one character, as in JSON.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text

    def _scalar(self, event: Any, span: Span, flow: bool) -> _Node:
        text = self._text(event)
        if event.style in ("|", ">"):
            span = self._source.trimmed(span)
        self._scalars.append(span)
        if event.tag in _TEXT_TAGS or (event.style and event.tag is None):
            return _Node(text, span)
        value = _plain_value(text)
        cut = CUT.match(self._source.text, span.end, self._region.end)
        if cut and not flow and isinstance(value, str):
            self._diagnostics.append(_truncation(text, span, cut))
        return _Node(value, span)

    def _collection(self, start: Any, path: DataPath, span: Span) -> _Node:
        flow, is_map = bool(start.flow_style), isinstance(start, events.MappingStartEvent)
        values: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        height, end = 0, span.end
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            key: str | int = len(values)
            key_span = None
            if is_map:
                key, key_span = self._key(event, path, span)
                event = next(self._stream)
            child = self._node(event, (*path, key), flow)
            self._entries[*path, key] = Entry(key_span, child.span)
            height, end = max(height, child.height), child.span.end
            sources = child.value if isinstance(child.value, list) else [child.value]
            if key == "<<" and all(isinstance(one, dict) for one in sources):
                merged = {name: value for one in reversed(sources) for name, value in one.items()}
            else:
                values[key] = child.value
        whole = Span(span.start, max(end, self._span(event).end) if flow else end)
        return _Node(merged | values if is_map else list(values.values()), whole, height + 1)

    def _key(self, event: Any, path: DataPath, parent: Span) -> tuple[str, Span]:
        if not isinstance(event, events.ScalarEvent):
            raise self._refuse("YAML reads this as a map whose key is not text", parent)
        name, span = self._text(event), self._span(event)
        self._scalars.append(span)
        if (earlier := self._entries.get((*path, name))) and earlier.key:
            raise repeated_key(self._source, name, earlier.key, span)
        if event.anchor:
            self._anchors[event.anchor] = _Node(name, span), 1
        return name, span


def _truncation(kept: str, span: Span, cut: re.Match[str]) -> Diagnostic:
    lost = cut[1].rstrip()
    end = cut.start(1) + len(lost)
    whole = json.dumps(kept + cut[0].rstrip(), ensure_ascii=False)
    fix = replacement("Put the whole value in quotes", Span(span.start, end), whole, safe=False)
    return Diagnostic(
        f"YAML takes {format_value(lost)} for a comment, so the value ends before it",
        Span(cut.start(1), end),
        "put the whole value in quotes, or write a space after # if it is a comment",
        None if re.fullmatch("[a-z0-9-]+", kept) else fix,  # After an identifier it is most likely a comment.
        kind="truncated-value",
    )
