"""The YAML block at the top of a Markdown file."""

import re
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError, replacement
from advisorlint.base.source import Source, Span
from advisorlint.readers.conflicts import merge_conflict
from advisorlint.readers.parsed import Parsed

_OPENING = re.compile(r"---([ \t]*)$", re.MULTILINE)
_CLOSING = re.compile(r"\n---([ \t]*)$", re.MULTILINE)
_LATE = re.compile(r"^[ \t\ufeff]*(---)[ \t]*\n[ \t]*[\w-]+:", re.MULTILINE)
_BODY_START = re.compile(r"^#{1,6} .*\n\n*+(?![\w-]+:|[ \t#])", re.MULTILINE)


class Fences(NamedTuple):
    inside: Span
    body: int
    spaces: list[Span]


def find_fences(source: Source) -> Fences | None:
    opening = _OPENING.match(source.text)
    closing = opening and _CLOSING.search(source.text, opening.end())
    if not opening or not closing:
        return None
    spaces = [Span(*fence.span(1)) for fence in (opening, closing) if fence[1]]
    return Fences(Span(opening.end() + 1, closing.start() + 1), min(closing.end() + 1, len(source.text)), spaces)


def read_frontmatter(source: Source) -> Parsed:
    from advisorlint.readers.yaml_reader import read_yaml

    fences = find_fences(source)
    if fences is None:
        raise ReadError("syntax", _no_frontmatter(source))
    if len(source[fences.inside].encode(errors="replace")) > limits.FRONTMATTER_BYTES:
        raise limits.frontmatter_too_large()
    try:
        parsed = read_yaml(source, fences.inside)
    except ReadError as error:
        # A rule further down the body passes for the closing fence, and the prose above it for broken YAML.
        heading = _BODY_START.search(source.text, *fences.inside)
        if (
            heading
            and isinstance(error.diagnostic.location, Span)
            and error.diagnostic.location.start >= heading.start()
        ):
            raise ReadError("syntax", _unclosed(source)) from None
        raise
    if parsed.data is None:
        raise ReadError("syntax", Diagnostic("the frontmatter is empty", help="put its keys between the two --- lines"))
    if not isinstance(parsed.data, dict):
        help_text = "write each field as key: value, with a space after the colon"
        raise ReadError(
            "syntax", Diagnostic("the frontmatter is not a mapping", source.trimmed(fences.inside), help_text)
        )
    return parsed._replace(diagnostics=[*parsed.diagnostics, *map(_fence_space, fences.spaces)])


def _fence_space(span: Span) -> Diagnostic:
    return Diagnostic(
        "white space follows the ---",
        span,
        fix=replacement("Remove the white space", span, "", safe=True),
        kind="fence-space",
    )


def _unclosed(source: Source) -> Diagnostic:
    if near := re.compile(r"^[ \t]*(?:-{2,}|[–—]-*|\.\.\.)[ \t]*$(?=\n*(?:#|\Z))", re.MULTILINE).search(source.text, 4):
        heading = _BODY_START.search(source.text)
        if near[0].rstrip() != "---" and (heading is None or near.start() < heading.start()):
            return Diagnostic(
                "this line does not close the frontmatter", Span(*near.span()), "write --- and nothing else"
            )
    return Diagnostic("the frontmatter is never closed", help="add a line with only --- after its last key")


def _no_frontmatter(source: Source) -> Diagnostic:
    text = source.text
    if conflict := merge_conflict(source, source.line(1)):
        return conflict
    if _OPENING.match(text):
        return _unclosed(source)
    if re.match(r"(?:-{2,}|[–—]+-*|\+\+\+)", text):
        return Diagnostic(
            "this line does not open the frontmatter", help="write --- and nothing else, and YAML below it"
        )
    if late := _LATE.search(text):
        help_text = "delete what comes before this ---, or move it below the frontmatter"
        return Diagnostic("the frontmatter must start on line 1, column 1", Span(*late.span(1)), help_text)
    return Diagnostic("the file has no frontmatter", help="start the file with ---, its keys, and another ---")
