"""Checks on a file of recorded disagreements."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from advisorlint.base.diagnostics import Cause, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.body.debate_mentions import find_mentions
from advisorlint.checks.body.open_fences import open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import (
    AnyLink,
    NonEmpty,
    Text,
)
from advisorlint.checks.registry import Deferred, check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.labels import labelled
from advisorlint.readers.markdown.outline import Section

_BOLD_LABEL = lazy_regex(r"^[ \t>+-]*+(?:\* )?(?:\*\*|__)([^*\n]{1,200}?)(?::(?:\*\*|__)|(?:\*\*|__):)", re.MULTILINE)
_CITATION = lazy_regex(r"\([^()]*+\)")
_SENTENCE_OR_LABEL = lazy_regex(r":|[.!)\"”]\Z")
_LONGEST_UNDERLINED_TITLE = 60
_POSITIONS_PER_ENTRY = 2


class _Position(Record):
    holder: str  # The id in its label.
    label: Span
    text: Span  # Up to the next bold label.


class _Debate(Record):
    """What the deferred step needs to know of an entry."""

    path: FilePath
    title: str
    opponents: dict[str, Span]
    positions: list[_Position]
    open_fence: Cause | None


@check(find_mentions=find_mentions)
def debate_entries(
    context: FileContext,
    *,
    file: Text,
    heading: Text,
    labels: NonEmpty[Text],
    position: Text,
    link: AnyLink | None = None,
) -> Iterator[Diagnostic | Deferred]:
    """Each entry in a file of disagreements must have its labelled lines and two cited positions.

    Options:
        file: The file, relative to this file's folder.
        heading: The first word of an entry's usual heading. Every `##` section is an entry.
        labels: The `label:` lines of an entry.
        position: The first word of a position's bold label.
        link: The name of the link that identifies each entry's counterpart. If it is given, each position must belong
            to one of the two sides.
    """
    debates = []
    for document in context.beside(file):
        if document.failure:
            continue
        for entry in _entries(document, heading):
            fence = open_fence(document, entry.body)
            positions = list(_positions(document, entry, position))
            for diagnostic in _check_entry(document, entry, labels, positions, position):
                yield diagnostic._replace(source=document.source, explained_by=fence)
            if link:
                opponents = {document.source[span]: span for span in labelled(document, link.label, entry.body)}
                debates.append(
                    _Debate(
                        path=document.source.path,
                        title=entry.title,
                        opponents=opponents,
                        positions=positions,
                        open_fence=fence,
                    )
                )
    if link and debates:
        yield Deferred(run=partial(_check_sides, debates))


def _check_sides(
    debates: list[_Debate], summary: FileSummary, collection: Collection, *, link: Link, **_: object
) -> Iterator[Diagnostic]:
    for debate in debates:
        for diagnostic in _wrong_sides(debate, summary, collection.targets_of(link), link):
            source = collection.context(summary).markdown_at(debate.path).source
            yield diagnostic._replace(source=source, fingerprint_parts=[debate.title], explained_by=debate.open_fence)


def _wrong_sides(debate: _Debate, summary: FileSummary, candidates: Collection, link: Link) -> Iterator[Diagnostic]:
    """Report an opponent that is the file itself, or else each position that belongs to neither side."""
    names = summary.names(link)
    for opponent, span in debate.opponents.items():
        if opponent in names:
            message = f"{format_value(opponent)} is its own {link.label}"
            yield Diagnostic(message, span, "name the other side of this disagreement")
            return
    if not debate.opponents:
        return
    for opponent in debate.opponents:
        targets = candidates.resolve(link, opponent).targets
        if not targets:  # An opponent that is not installed may go by any id.
            return
        names += targets[0].names(link)
    known = {name.casefold() for name in names}
    sides = join_words(map(format_value, [names[0], *debate.opponents]), "or")
    for position in debate.positions:
        if position.holder.casefold() not in known:
            message = f"{format_value(position.holder)} is neither side of this disagreement"
            yield Diagnostic(message, position.label, f"write {sides}, or correct the {link.label}: line")


def _check_entry(
    document: Document, entry: Section, labels: Sequence[str], positions: list[_Position], position_word: str
) -> Iterator[Diagnostic]:
    missing = [f"a {label}: line" for label in labels if not _first_value(document, entry, label)]
    if len(positions) < _POSITIONS_PER_ENTRY:
        missing.append(format_count(_POSITIONS_PER_ENTRY - len(positions), f"**{position_word} (<id>):** paragraph"))
    if missing:
        help_text = "add what is missing, below this heading"
        yield Diagnostic(f"this entry lacks {join_words(missing)}", entry.heading, help_text)
    for position in positions:
        if not _CITATION.search(document.source.text, *position.text):
            message = f"{format_value(document.source[position.label])} cites nothing"
            help_text = "name its source in parentheses, in its text"
            yield Diagnostic(message, position.label, help_text, fingerprint_parts=[entry.title])


def _first_value(document: Document, entry: Section, label: str) -> Span | None:
    """Return the first value that an entry gives a label, passing over blank ones."""
    return next((value for value in labelled(document, label, entry.body) if value.start < value.end), None)


def _entries(document: Document, heading_word: str) -> Iterator[Section]:
    """Yield the `##` sections, each up to the next one that was meant as a heading."""
    sections = [section for section in document.outline.sections if _starts_a_part(document, section, heading_word)]
    ends = [section.heading.start for section in sections[1:]] + [document.body.end]
    for section, end in zip(sections, ends, strict=False):
        if section.level == 2:
            yield section._replace(body=Span(section.body.start, end))


def _starts_a_part(document: Document, section: Section, heading_word: str) -> bool:
    """Tell a real heading from a paragraph that a rule of dashes right under it has turned into one."""
    if section.level > 2:
        return False
    if document.source[section.heading].startswith("#") or section.is_named(heading_word):
        return True
    return len(section.title) <= _LONGEST_UNDERLINED_TITLE and not _SENTENCE_OR_LABEL.search(section.title)


def _positions(document: Document, entry: Section, position_word: str) -> Iterator[_Position]:
    matches = document.source.match_lines(_BOLD_LABEL, entry.body, containing=":")
    labels = [match for match in matches if document.outline.in_prose(match.start(1))]
    ends = [label.start() for label in labels[1:]] + [entry.body.end]
    for label, end in zip(labels, ends, strict=False):
        if position := _position_label(position_word).fullmatch(label[1]):
            yield _Position(holder=position[1].strip("`_ "), label=Span(*label.span(1)), text=Span(label.end(), end))


@cache
def _position_label(position_word: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(position_word)} ?\((.+)\)", re.IGNORECASE)
