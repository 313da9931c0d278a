"""Runs the two YAML parsers, and makes the Python one accept the white space that the C one does."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events, parser

from advisorlint.readers.yaml.scalars import TAB_STAND_IN

# Not a loader: that refers to itself, so its large buffers would stay until the next garbage collection.
_FASTEST_PARSER = YAML(typ="safe").Parser
HAS_C_PARSER = _FASTEST_PARSER is not parser.Parser  # It only adds speed, and some platforms have no build of it.

_BLOCK_HEADER = r"^[ -]*+(?:[\w.-]++: ++)?[|>][-+0-9]{0,2}"
# What only the Python parser rejects: tabs that do not indent, and after a block scalar's | or >, a comment with no
# space before it or blank lines that hold spaces.
_REJECTED = (
    r"(?m)(?P<indent>^ *+\t[ \t]*+(?=[^\n#]))"
    r"|\t[ \t]*+"
    rf"|(?P<header>{_BLOCK_HEADER})(?: *+(?:#.*)?(?:\n *+(?=\n))++|#.*)"
)


def c_events(text: str) -> Iterator[Any]:
    """Parse with the C parser, which is some twenty times as fast as the Python one."""
    return iter(_FASTEST_PARSER(text).get_event, None)


def python_events(text: str) -> Iterator[Any]:
    """Parse with the Python parser. The values have `TAB_STAND_IN` in place of some tabs."""
    if not re.search(_REJECTED, text):
        return _parse(text)
    # Only parsing shows which of those characters are part of a value, so a first pass blanks them all.
    blanked = re.sub(_REJECTED, _blank, text)
    scalars = [event for event in _parse(blanked) if isinstance(event, events.ScalarEvent)]
    starts = [scalar.start_mark.index for scalar in scalars]

    def blank_outside_values(match: re.Match[str]) -> str:
        offset = match.end("header") - 1 if match["header"] else match.start()
        index = bisect_right(starts, offset) - 1
        if match["indent"] or index < 0 or offset >= scalars[index].end_mark.index:
            return _blank(match)
        return _inside_scalar(match, offset, scalars[index])

    return _parse(re.sub(_REJECTED, blank_outside_values, text))


def _parse(text: str) -> Iterator[Any]:
    stream: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
    return stream


def _blank(match: re.Match[str]) -> str:
    """White space of the same length, and with as many line breaks."""
    kept = match["indent"] or match["header"] or ""
    line_breaks = "\n" * match[0].count("\n")
    return kept.ljust(len(match[0]) - len(line_breaks)) + line_breaks


def _inside_scalar(match: re.Match[str], offset: int, scalar: Any) -> str:
    text = match.string
    if scalar.style in ("|", ">"):
        is_on_header_line = text.rfind("\n", scalar.start_mark.index, offset) < 0
        return _blank(match) if is_on_header_line else match[0]
    if scalar.style or match["header"]:
        return match[0]
    ends_line = text.startswith("\n", match.end())
    return _blank(match) if ends_line else match[0].replace("\t", TAB_STAND_IN)
