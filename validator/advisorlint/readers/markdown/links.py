"""The links and images of a Markdown text, and where their targets are written."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.readers.markdown.outline import Outline, covers, parse

_PLAIN_TARGET = lazy_regex(r"\]\((?:([^\s()<>\\&\[]*+)\))?")
_TARGET = r"[ \t]*+(?:\n[ \t>]*+)?(?:<(?P<bracketed>[^<>\n]*+)>|(?P<bare>\S++))"
_INLINE_TARGET = lazy_regex(_TARGET)
_DEFINITION = lazy_regex(rf"^[ \t>*+-]*+\[(?P<label>[^\[\]]{{1,999}}+)\]:{_TARGET}", re.MULTILINE)
_ESCAPE = lazy_regex(r"\\([!-/:-@\[-`{-~])")
# The parser's own maths takes two prices for a formula, knows no LaTeX delimiters, and ends at a line with a leading +.
_DISPLAYED_FORMULA = lazy_regex(
    r"^[ \t]*+(?:\$\$|\\\[)[ \t]*+\n(?:(?![ \t]*+(?:\$\$|\\\[|\\\])).++\n)++[ \t]*+(?:\$\$|\\\])", re.MULTILINE
)
_INLINE_FORMULA = lazy_regex(
    r"\$\$(?:[^$\n]|\n(?!\n))++\$\$|\$(?![\s{])[^$\n]++(?<!\s)\$(?![0-9{])|\\[(\[](?:(?!\\[()\[\]]).)++\\[)\]]"
)
_FILE_EXTENSION = lazy_regex(r"\.[A-Za-z]{2}\w*+(?:[#?].*)?\Z")


class MarkdownLink(NamedTuple):
    target: str  # With Markdown's escapes decoded.
    span: Span  # The whole link.
    target_span: Span | None  # For a link by reference, this lies in its definition.


def possible_targets(text: str, start: int) -> list[str] | None:
    """Return every link's target, and perhaps more, without parsing. Return None where only the parser can tell."""
    if "]" not in text:
        return []
    if text.find("]:", start) >= 0:
        return None
    targets = [match[1] for match in _PLAIN_TARGET.finditer(text, start)]
    return None if None in targets else targets


def read_links(source: Source, start: int, outline: Outline) -> list[MarkdownLink]:
    """Return the links and images from `start` on, without autolinks and what looks like a link in a formula."""
    body = source.text[start:]
    tags: list[tuple[dict[str, Any], int, int]] = []
    for event, offsets in parse(body):
        if "Start" in event and isinstance(event["Start"], dict):
            tag = event["Start"].get("Link") or event["Start"].get("Image")
            if tag and tag["link_type"] not in ("Autolink", "Email"):
                tags.append((tag, offsets["start"], offsets["end"]))
    characters = _character_offsets(body, (offset for _, *offsets in tags for offset in offsets))
    definitions = _definitions(source, start, outline) if "]:" in body else {}
    displayed, inline = (_spans(formula, source, start) for formula in (_DISPLAYED_FORMULA, _INLINE_FORMULA))
    links = []
    for tag, first_byte, end_byte in tags:
        span = Span(start + characters[first_byte], start + characters[end_byte])
        # Inline delimiters may be prices or escaped brackets, so what names a file is a link even between them.
        if covers(displayed, span.start) or (
            covers(inline, span.start) and not _FILE_EXTENSION.search(tag["dest_url"])
        ):
            continue
        is_inline = tag["link_type"] == "Inline"
        target_span = _inline_target(source, span) if is_inline else definitions.get(_normalise_label(tag["id"]))
        if target_span and not _spells(source[target_span], tag["dest_url"]):
            target_span = None
        links.append(MarkdownLink(tag["dest_url"], span, target_span))
    return links


def _spans(pattern: re.Pattern[str], source: Source, start: int) -> list[Span]:
    return [Span(*match.span()) for match in pattern.finditer(source.text, start)]


def _character_offsets(text: str, byte_offsets: Iterable[int]) -> dict[int, int]:
    encoded = text.encode()
    characters = {0: 0}
    previous = 0
    for offset in sorted(byte_offsets):
        characters[offset] = characters[previous] + len(encoded[previous:offset].decode())
        previous = offset
    return characters


def _inline_target(source: Source, link: Span) -> Span | None:
    opening = source.text.rfind("](", *link)
    match = _INLINE_TARGET.match(source.text, opening + 2, link.end - 1)
    return _target_span(match) if match else None


def _definitions(source: Source, start: int, outline: Outline) -> dict[str, Span]:
    """Return where each label's target is written. The first definition of a label is the one that counts."""
    targets: dict[str, Span] = {}
    for match in _DEFINITION.finditer(source.text, start):
        if outline.in_prose(match.start("label")):
            targets.setdefault(_normalise_label(match["label"]), _target_span(match))
    return targets


def _target_span(match: re.Match[str]) -> Span:
    return Span(*match.span("bare" if match["bare"] else "bracketed"))


def _normalise_label(label: str) -> str:
    return " ".join(label.casefold().split())


def _spells(written: str, target: str) -> bool:
    if written == target:
        return True
    import html

    return html.unescape(_ESCAPE.sub(r"\1", written)) == target
