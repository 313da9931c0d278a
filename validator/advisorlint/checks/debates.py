"""Checks on a file of recorded disagreements."""

import re
from collections.abc import Iterator
from functools import cache

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown import Section

_BOLD_LABEL = re.compile(r"^[ \t>+-]*+(?:\* )?(?:\*\*|__)([^*\n]{1,200}?)(?::(?:\*\*|__)|(?:\*\*|__):)", re.MULTILINE)
_CITATION = re.compile(r"\([^()]*+\)")
_AFTERTHOUGHT = re.compile(r"\s(?:\(|#)|<(?:!--|br)|\]\(")


@cache
def _labelled_line(label: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t>*_+-]*+{re.escape(label)}[*_]*+:[*_]*+[ \t]*+(.*)", re.MULTILINE | re.IGNORECASE)


def labelled(document: Document, label: str, within: Span | None = None) -> Iterator[Span]:
    """The value of each `label: value` line outside code, without its quotes, emphasis or a remark after it."""
    for line in _labelled_line(label).finditer(document.source.text, *(within or document.body)):
        if document.outline.in_prose(line.start(1) - 1):
            value = _AFTERTHOUGHT.split(line[1], maxsplit=1)[0].rstrip("`*_\"' \t\\.")
            yield Span(line.start(1) + len(value) - len(value.lstrip("[`*_\"'")), line.start(1) + len(value))


@check(public=False)
def debate_entries(
    context: FileContext, file: str, heading: str, labels: list[str], position: str
) -> Iterator[Diagnostic]:
    for document in context.beside(file):
        for entry in [] if document.failure else _entries(document, heading):
            sides = list(_positions(document, entry.body, position))
            lacking = [
                f"a {label}: line"
                for label in labels
                if not any(value.start < value.end for value in labelled(document, label, entry.body))
            ]
            if len(sides) < 2:
                lacking.append(format_count(2 - len(sides), f"**{position} (<id>):** paragraph"))
            if lacking:
                help_text = "add what is missing, below this heading"
                yield Diagnostic(
                    f"this entry lacks {join_words(lacking)}", entry.heading, help_text, source=document.source
                )
            for label, text in sides:
                if not _CITATION.search(document.source.text, *text):
                    message, help_text = (
                        f"{format_value(label[1])} cites nothing",
                        "name its source in parentheses, in its text",
                    )
                    yield Diagnostic(
                        message,
                        Span(*label.span(1)),
                        help_text,
                        fingerprint_parts=[entry.title],
                        source=document.source,
                    )


def _entries(document: Document, heading: str) -> Iterator[Section]:
    """A rule of dashes right under a paragraph makes a heading of it, but its author meant no end of the entry."""
    tops = (one for one in document.outline.sections if one.level <= 2)
    meant = [one for one in tops if document.source[one.heading].startswith("#") or one.is_named(heading)]
    for one, end in zip(meant, [*(one.heading.start for one in meant[1:]), document.body.end], strict=False):
        if one.level == 2 and one.is_named(heading):
            yield one._replace(body=Span(one.body.start, end))


def _positions(document: Document, entry: Span, word: str) -> Iterator[tuple[re.Match[str], Span]]:
    """Each position's label, and its text up to the next bold label."""
    found = _BOLD_LABEL.finditer(document.source.text, *entry)
    labels = [label for label in found if document.outline.in_prose(label.start(1))]
    for label, end in zip(labels, [*(one.start() for one in labels[1:]), entry.end], strict=False):
        if re.fullmatch(rf"{re.escape(word)} ?\(.+\)", label[1], re.IGNORECASE):
            yield label, Span(label.end(), end)
