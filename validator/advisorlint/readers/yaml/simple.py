"""Reads the values of simple YAML, far more quickly than the full reader, which also notes every position.

YAML is simple if the full reader could have nothing to report: it is one small map, with no comment, anchor, tag or
repeated key, and no value that runs over a line end. Most frontmatter is. A property test compares the two readers.
"""

from collections.abc import Iterator
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from advisorlint.base import limits
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.readers.yaml import parsers
from advisorlint.readers.yaml.scalars import OLD_LINE_BREAKS, plain_value
from advisorlint.readers.yaml.spaces import has_special_space

_LINE_WITH_QUOTED_VALUE = lazy_regex(r'(?m)^ *+(?:-|[\w-]++:) "[^"\n]*+"$')


class _NotSimpleError(Exception):
    pass


def simple_map(text: str) -> dict[str, Any] | None:
    """Return the text's values, or None if it needs the full reader."""
    if not parsers.HAS_C_PARSER or len(text) > limits.VALUES or _may_have_comment(text):
        return None
    if has_special_space(text) or any(line_break in text for line_break in OLD_LINE_BREAKS):
        return None
    try:
        return _only_map(parsers.c_events(text))
    except (_NotSimpleError, YAMLError, UnicodeError):
        return None


def _may_have_comment(text: str) -> bool:
    return "#" in text and "#" in _LINE_WITH_QUOTED_VALUE.sub("", text)


def _only_map(stream: Iterator[Any]) -> dict[str, Any]:
    next(stream)  # The start of the stream.
    if not isinstance(next(stream), events.DocumentStartEvent):
        raise _NotSimpleError
    root = _value(next(stream), stream, depth=0)
    next(stream)  # The end of the document.
    if not isinstance(root, dict) or not isinstance(next(stream), events.StreamEndEvent):
        raise _NotSimpleError
    return root


def _value(event: Any, stream: Iterator[Any], depth: int) -> Any:
    if event.anchor or event.tag is not None or depth >= limits.DEPTH:  # An alias has an anchor too.
        raise _NotSimpleError
    if isinstance(event, events.ScalarEvent):
        _require_one_line(event, event)
        return event.value if event.style else plain_value(event.value)
    if isinstance(event, events.MappingStartEvent):
        return _mapping(event, stream, depth + 1)
    return _sequence(event, stream, depth + 1)


def _mapping(start: Any, stream: Iterator[Any], depth: int) -> dict[str, Any]:
    values: dict[str, Any] = {}
    while isinstance(event := next(stream), events.ScalarEvent):
        key = event.value
        if key in values or key == "<<" or event.anchor or event.tag is not None:
            raise _NotSimpleError
        values[key] = _value(next(stream), stream, depth)
    if not isinstance(event, events.MappingEndEvent):
        raise _NotSimpleError
    if start.flow_style:
        _require_one_line(start, event)
    return values


def _sequence(start: Any, stream: Iterator[Any], depth: int) -> list[Any]:
    items = []
    while not isinstance(event := next(stream), events.SequenceEndEvent):
        items.append(_value(event, stream, depth))
    if start.flow_style:
        _require_one_line(start, event)
    return items


def _require_one_line(first_event: Any, last_event: Any) -> None:
    if first_event.start_mark.line != last_event.end_mark.line:
        raise _NotSimpleError
