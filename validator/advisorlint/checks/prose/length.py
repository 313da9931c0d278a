"""Checks on how much text there is."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span, has_words
from advisorlint.base.wording import format_count
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Count, Scope
from advisorlint.checks.prose.passages import Passage, passages
from advisorlint.checks.registry import check
from advisorlint.readers.frontmatter import end_of_optional_frontmatter
from advisorlint.readers.markdown.outline import overlapping

_CHARACTERS_PER_TOKEN = 4
_LINE_OF_TEXT = lazy_regex(r"^(?:[-*>] )?[*_\"]*+[^\W\d_].*+(?!\n {0,3}[=-]+ *$)", re.MULTILINE)
_EMPTY_MARKUP = lazy_regex(r"&nbsp;|<br ?/?>|^[ \t]*+[0-9]++[.)]", re.MULTILINE)


def _count_lines(text: str) -> int:
    if not text or text.endswith("\n"):
        return text.count("\n")
    return text.count("\n") + 1


_COUNTERS: dict[str, Callable[[str], int]] = {
    "character": len,
    "line": _count_lines,
    "token": lambda text: len(text) // _CHARACTERS_PER_TOKEN,
    "word": lambda text: len(text.split()),
}


@check(public=True)
def length(
    context: FileContext,
    *,
    unit: Literal["character", "word", "line", "token"],
    scope: Scope = "file",
    min: Count = 0,
    max: Count | None = None,
) -> Iterator[Diagnostic]:
    """The length of a text must be between `min` and `max`.

    Options:
        unit: What is counted. A token is four characters.
        scope: The text to measure: `body` (the whole file, if it is not Markdown), `file`, `all-files` (the file and
            its companions), a pointer to a field, a section as in `"## Voice"`, or a glob of Markdown files relative
            to the file's folder. It may also be a list of these. Each text is checked on its own.
        min: The minimum.
        max: The maximum.
    """
    for passage in passages(context, scope):
        size = _COUNTERS[unit](passage.text[passage.span.start : passage.span.end])
        if size < min or (max is not None and size > max):
            amount = format_count(size, unit)
            if unit == "token":
                amount = f"about {amount}"
            yield passage.diagnostic(f"{passage.name} has {amount}; it should have {_describe_range(min, max)}")


def _describe_range(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least:,}"
    return f"{least:,} to {most:,}" if least else f"at most {most:,}"


@check(public=True)
def has_text(context: FileContext, *, scope: Scope) -> Iterator[Diagnostic]:
    """A text must have more than frontmatter, headings, comments and white space. If it does not, other checks with a
    `scope` say nothing more about it as a whole.

    Options:
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        if is_blank(passage):
            has_headings = passage.text.find("# ", *passage.span) >= 0
            diagnostic = passage.diagnostic(f"{passage.name} has {'headings but ' if has_headings else ''}no text")
            yield diagnostic._replace(help="write its text", explained_by=None)


def is_blank(passage: Passage) -> bool:
    document = passage.as_markdown()
    start, end = passage.span
    if passage.document.is_markdown and not passage.field:
        start = max(start, end_of_optional_frontmatter(document.source))
    first_line = _LINE_OF_TEXT.search(passage.text, start, end)
    if first_line and document.is_shown_as_text(first_line.start()):
        return False  # Nearly every text ends here, without being parsed.
    sections = [section for section in document.outline.sections if start <= section.heading.start <= end]
    if any(section.is_accidental for section in sections):
        return False
    headings = [section.heading for section in sections]
    pieces = []
    for skipped in sorted([*headings, *overlapping(document.outline.comments, Span(start, end)), Span(end, end)]):
        pieces.append(passage.text[start : skipped.start])
        start = max(start, skipped.end)
    return not has_words(_EMPTY_MARKUP.sub("", "".join(pieces)))
