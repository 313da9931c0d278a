"""Reads the YAML block at the top of a Markdown file."""

import re
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, Fix, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Edit, Source, Span
from advisorlint.readers.common_errors import merge_conflict
from advisorlint.readers.parsed import KnowsKey, Parsed

_OPENING = lazy_regex(r"---([ \t]*)$", re.MULTILINE)
_CLOSING = lazy_regex(r"\n---([ \t]*)$", re.MULTILINE)
_MISTYPED_OPENING = r"-{2,}|[–—]+-*|\+\+\+|[^\w\n#`]++\n[\w-]+:|___"
_FIRST_KEY = r"\s*+[a-z][\w-]*:\s"
_MISTYPED_CLOSING = lazy_regex(r"(?m)^[ \t]*(?:-{2,}|[–—]-*|\.\.\.)[ \t]*$(?=\n*(?:#|\Z))")
_LATE_OPENING = r"(?m)^[ \t\ufeff]*(---)[ \t]*\n[ \t]*[\w-]+:"
_HEADING_ABOVE_PROSE = lazy_regex(r"(?m)^#{1,6} .*\n\n*+(?![\w-]+:|[ \t#])")
_HEADING_BESIDE_BLANK_LINE = lazy_regex(r"(?m)(?<=\n\n)#{1,6} .*|^#{1,6} .*(?=\n\n)")
_MORE_KEYS = lazy_regex(r"\s*+(?:---\s*+)?(?:#.*+\n[ \t]*+)*+[a-z][\w-]*+:(?!\S)")
_TOP_LEVEL_KEY = lazy_regex(r"(?m)^([^\s#:-][^\n:]*+):(?!\S)")


class Fences(NamedTuple):
    """Where the two `---` lines divide a file."""

    inside: Span
    body: int  # The offset at which the Markdown starts.
    spaces: list[Span]  # White space after a fence.


def find_fences(source: Source) -> Fences | None:
    """Find the frontmatter. Return None unless it has both of its fences."""
    opening = _OPENING.match(source.text)
    closing = opening and _CLOSING.search(source.text, opening.end())
    if not opening or not closing:
        return None
    return Fences(
        inside=Span(opening.end() + 1, closing.start() + 1),
        body=min(closing.end() + 1, len(source.text)),
        spaces=[Span(*fence.span(1)) for fence in (opening, closing) if fence[1]],
    )


def end_of_optional_frontmatter(source: Source) -> int:
    """Where the body starts in a file that needs no frontmatter. Text between two rules has no key, so it is body."""
    fences = find_fences(source)
    return fences.body if fences and re.match(_FIRST_KEY, source[fences.inside]) else 0


def intended_end(source: Source) -> int:
    """Where the frontmatter was meant to end: after any keys that follow a stray `---`, or else at the file's end."""
    fences = find_fences(source)
    if fences is None:
        return len(source.text)
    end = fences.body
    while keys := _MORE_KEYS.match(source.text, end):
        closing = _CLOSING.search(source.text, keys.end()) or _HEADING_BESIDE_BLANK_LINE.search(source.text, keys.end())
        end = closing.end() if closing else len(source.text)
    return end


def read_frontmatter(source: Source, knows_key: KnowsKey, *, may_be_list: bool = False) -> Parsed:
    """Parse the frontmatter, which must be a mapping. With `may_be_list`, a list gives records."""
    fences = find_fences(source)
    if fences is None:
        raise ReadError("syntax", _explain_missing_fence(source))
    from advisorlint.readers.yaml.reader import read_yaml

    if len(source[fences.inside].encode(errors="replace")) > limits.FRONTMATTER_BYTES:
        raise limits.frontmatter_too_large()
    if diagnostic := _closed_by_the_body(source, fences.inside, knows_key):
        raise ReadError("syntax", diagnostic)
    try:
        parsed = read_yaml(source, fences.inside, knows_key)
    except ReadError as error:
        if _is_in_markdown(source, fences.inside, error.diagnostic):
            raise ReadError("syntax", _unclosed(source)) from None
        raise _in_prose(source, fences.inside, error, knows_key) or error from None
    if parsed.data is None:
        raise ReadError("syntax", Diagnostic("the frontmatter is empty", help="put its keys between the two --- lines"))
    if may_be_list and parsed.data and isinstance(parsed.data, list):
        parsed = parsed._replace(has_records=True)
    elif not isinstance(parsed.data, dict):
        help_text = "write each field as key: value, with a space after the colon"
        diagnostic = Diagnostic("the frontmatter is not a mapping", source.trimmed(fences.inside), help_text)
        raise ReadError("syntax", diagnostic)
    return parsed._replace(diagnostics=[*parsed.diagnostics, *_fence_spaces(fences.spaces)])


def _closed_by_the_body(source: Source, inside: Span, knows_key: KnowsKey) -> Diagnostic | None:
    """Report a missing closing fence when the top of the body, such as `# Title` and `Goal: ...`, reads as YAML."""
    if source.text.find("\n#", *inside) < 0:
        return None
    keys = list(_TOP_LEVEL_KEY.finditer(source.text, *inside))
    real_keys = [key for key in keys if not key[1][0].isupper() or knows_key((), key[1])]
    if not real_keys:
        return None
    heading = _HEADING_BESIDE_BLANK_LINE.search(source.text, real_keys[-1].end(), keys[-1].start())
    if heading is None:
        return None
    heading_line = source.position(heading.start()).line
    fence_line = source.position(inside.end).line
    return _mistyped_closing_fence(source, before=heading.start()) or Diagnostic(
        f"the frontmatter is not closed before the heading on line {heading_line}, so it runs on to line {fence_line}",
        help="add a line with only --- after its last key",
    )


def _is_in_markdown(source: Source, inside: Span, yaml_error: Diagnostic) -> bool:
    """Whether the error lies in prose that was read as YAML, because a `---` in the body acted as the closing fence."""
    heading = _HEADING_ABOVE_PROSE.search(source.text, *inside)
    location = yaml_error.location
    return heading is not None and isinstance(location, Span) and location.start >= heading.start()


def _in_prose(source: Source, inside: Span, error: ReadError, knows_key: KnowsKey) -> ReadError | None:
    from advisorlint.readers.yaml.prose import explain_prose

    diagnostic = explain_prose(source, inside, error.diagnostic, knows_key) if error.kind == "syntax" else None
    return diagnostic and ReadError("syntax", diagnostic)


def _fence_spaces(spans: list[Span]) -> list[Diagnostic]:
    """One diagnostic, also if both fences have some."""
    if not spans:
        return []
    fix = Fix("Remove the white space", tuple(Edit(span, "") for span in spans), safe=True)
    return [Diagnostic("white space follows the ---", spans[0], fix=fix, kind="fence-space")]


def _unclosed(source: Source) -> Diagnostic:
    """Report a mistyped closing fence if there is one above the body, or else a missing one."""
    heading = _HEADING_ABOVE_PROSE.search(source.text)
    mistyped = _mistyped_closing_fence(source, before=heading.start() if heading else len(source.text))
    return mistyped or Diagnostic("the frontmatter is never closed", help="add a line with only --- after its last key")


def _mistyped_closing_fence(source: Source, before: int) -> Diagnostic | None:
    fence = _MISTYPED_CLOSING.search(source.text, len("---\n"))
    if fence is None or fence[0].rstrip() == "---" or fence.start() >= before:
        return None
    return Diagnostic("this line does not close the frontmatter", Span(*fence.span()), "write --- and nothing else")


def _explain_missing_fence(source: Source) -> Diagnostic:
    if conflict := merge_conflict(source, source.line(1)):
        return conflict
    if _OPENING.match(source.text):
        return _unclosed(source)
    if diagnostic := _invisible_character_in_fence(source):
        return diagnostic
    if not re.match(_LATE_OPENING, source.text) and re.match(_MISTYPED_OPENING, source.text):
        help_text = "write --- and nothing else, and YAML below it"
        return Diagnostic("this line does not open the frontmatter", help=help_text)
    if opening := re.search(_LATE_OPENING, source.text):
        help_text = "delete what comes before this ---, or move it below the frontmatter"
        return Diagnostic("the frontmatter must start on line 1, column 1", Span(*opening.span(1)), help_text)
    if re.match(_FIRST_KEY, source.text):
        return Diagnostic("no --- opens the frontmatter", help="put a line with only --- above its keys, and one below")
    return Diagnostic("the file has no frontmatter", help="start the file with ---, its keys, and another ---")


def _invisible_character_in_fence(source: Source) -> Diagnostic | None:
    line = source[source.line(1)]
    if "".join(filter(str.isprintable, line)).strip() != "---":
        return None
    for offset, character in enumerate(line):
        if not character.isprintable() and character not in "\t\ufeff":
            message = f"the invisible character U+{ord(character):04X} keeps this line from opening the frontmatter"
            return Diagnostic(message, Span(offset, offset + 1), "delete it")
    return None
