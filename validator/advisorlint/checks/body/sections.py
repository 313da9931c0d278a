"""Checks on the headings of a Markdown body and on what stands under them."""

import re
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.body.entries import blank_entry, section_entries
from advisorlint.checks.body.open_fences import open_fence, seen_past_open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Count,
    Field,
    NonEmpty,
    Part,
    Table,
    Text,
)
from advisorlint.checks.prose.passages import no_text
from advisorlint.checks.prose.phrases import any_of
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import COMMENT, Section

_BEFORE_LABEL = r"(?:^(?:[^\w\n]|_)*+(?:[0-9]+[.)](?:[^\w\n]|_)++)?|\*\*)"
_AFTER_LABEL = r"(?: ?\([^()\n]*\))?(?:[*_ ]*+(?:[:–—]|- |$)|\.?\*\*)"
_COMMENT_OR_LINK_TARGET = lazy_regex(rf"{COMMENT.pattern}|\]\([^()\s]*+\)", re.DOTALL)


def _subsections(context: FileContext, name: str) -> list[Section]:
    """Return the `###` sections inside every `##` section with this name."""
    descendants = []
    for section in context.sections(name):
        descendants += context.document.outline.below(section)
    return [section for section in descendants if section.level == 3]


def _first_section(context: FileContext, name: str) -> Section | None:
    return next(iter(context.sections(name)), None)


def _is_only_hidden(context: FileContext, unfenced: FileContext, name: str, min_entries: int) -> bool:
    """Return whether a section is found, or is long enough, once code fences hide nothing."""
    if not context.sections(name):
        return bool(unfenced.sections(name))
    return len(section_entries(unfenced, name)) >= min_entries


class RequiredSection(Table):
    """
    Options:
        name: The name of a `##` section.
        min_entries: The minimum number of top-level list items.
        when: Require the section only if the data matches this part of the schema.
    """

    name: Text
    min_entries: Count = 0
    when: Part | None = None


@check(public=True)
def sections(context: FileContext, *, required: NonEmpty[RequiredSection]) -> Iterator[Diagnostic]:
    """The body must have the given `##` sections.

    Options:
        required: The sections.
    """
    unfenced = seen_past_open_fence(context)
    for requirement in required:
        if requirement.when and not requirement.when.accepts(context.document.data):
            continue
        name = requirement.name
        min_entries = requirement.min_entries
        is_hidden = unfenced is not None and _is_only_hidden(context, unfenced, name, min_entries)
        cause = open_fence(context.document) if is_hidden else None
        section = _first_section(context, name)
        if section is None:
            help_text = _explain_near_heading(context.document, name) or _suggest_section(name, min_entries)
            message = f"the {name} section is missing"
            yield Diagnostic(message, help=help_text, fingerprint_parts=[name], explained_by=cause)
        elif min_entries and (count := len(section_entries(context, name))) < min_entries:
            message = f"{name} has {format_count(count, 'entry', 'entries')}; it needs at least {min_entries}"
            help_text = f"add {min_entries - count} more, each as a top-level list item"
            yield Diagnostic(message, section.heading, help_text, explained_by=cause)


def _suggest_section(name: str, min_entries: int) -> str:
    if min_entries:
        return f"add a ## {name} heading with a list of {min_entries} or more entries"
    return f"add a ## {name} heading"


def _explain_near_heading(document: Document, name: str) -> str | None:
    """Return help text about a line that was probably meant as this section's heading, if there is one."""
    names = Names([name])
    words = set(name.lower().split())
    for section in document.outline.sections:
        has_the_words = section.level == 2 and words <= set(section.title.lower().split())
        if section.is_named(name) or names.correct_typo(section.title) or has_the_words:
            return f"change the heading on line {document.source.position(section.heading.start).line} to ## {name}"
    marked_name = re.compile(rf"^[ \t]*+[#*_][#*_ \t\u00a0]*+{re.escape(name)}[*_: ]*+$", re.IGNORECASE | re.MULTILINE)
    match = marked_name.search(document.source.text, *document.body)
    if match is None:
        return None
    line = document.source.position(match.start()).line
    if match[0].startswith("## "):
        return f"line {line} is not read as a heading: close the code fence, comment or HTML above it"
    return f"line {line} is not a heading: write ## {name}, with a space after the marks"


@check(public=True)
def section_order(context: FileContext, *, order: NonEmpty[Text]) -> Iterator[Diagnostic]:
    """The sections that are present must be in the given order.

    Options:
        order: The section names, in order.
    """
    heading_by_rank: dict[int, Span] = {}
    for rank, name in enumerate(order):
        if section := _first_section(context, name):
            heading_by_rank[rank] = section.heading
    ranks_as_written = sorted(heading_by_rank, key=heading_by_rank.__getitem__)
    # The longest run that is already in order stays, so the fewest sections move.
    staying = _longest_increasing_subsequence(ranks_as_written)
    for rank in ranks_as_written:
        if rank not in staying:
            earlier = [other for other in staying if other < rank]
            destination = f"after {order[earlier[-1]]}" if earlier else f"before {order[staying[0]]}"
            message = f"the {order[rank]} section is out of order"
            yield Diagnostic(message, heading_by_rank[rank], f"move it to just {destination}")


def _longest_increasing_subsequence(numbers: list[int]) -> list[int]:
    runs: list[list[int]] = []
    for number in numbers:
        extendable = [run for run in runs if run[-1] < number]
        runs.append([*max(extendable, key=len, default=[]), number])
    return max(runs, key=len, default=[])


class _LineLimits(Table):
    """
    Options:
        name: The name of a `##` section.
        min: The minimum.
        max: The maximum.
    """

    name: Text
    min: Count
    max: Count


@check(public=True)
def section_length(context: FileContext, *, lines: NonEmpty[_LineLimits]) -> Iterator[Diagnostic]:
    """The number of lines in each section must be between `min` and `max`.

    Options:
        lines: The limits for each section.
    """
    for target in lines:
        section = _first_section(context, target.name)
        if section is None:
            continue
        text = context.document.source[section.body].strip()
        count = text.count("\n") + 1 if text else 0
        if not target.min <= count <= target.max:
            message = f"{target.name} has {format_count(count, 'line')}; its target is {target.min} to {target.max}"
            cause = open_fence(context.document, section.body) or no_text(section)
            yield Diagnostic(message, section.heading, explained_by=cause)


class _Mentions(Table):
    """
    Options:
        section: The name of a `##` section.
        names: The words.
        except_: A word that occurs in this field is not required.
    """

    section: Text
    names: NonEmpty[Text]
    except_: Field | None = None


@check(public=True)
def section_mentions(context: FileContext, *, mentions: NonEmpty[_Mentions]) -> Iterator[Diagnostic]:
    """Sections must mention the given words, in any letter case.

    Options:
        mentions: The words that each section must mention.
    """
    for requirement in mentions:
        named_sections = context.sections(requirement.section)
        exempt_text = context.text(requirement.except_) if requirement.except_ else ""
        if not named_sections or exempt_text is None:
            continue
        texts = [exempt_text, *(context.document.source[section.body] for section in named_sections)]
        missing = [name for name in dict.fromkeys(requirement.names) if not _is_mentioned(name, texts)]
        if missing:
            message = f"{requirement.section} does not name {join_words(missing, 'or')}"
            section = named_sections[0]
            yield Diagnostic(message, section.heading, fingerprint_parts=missing, explained_by=no_text(section))


def _is_mentioned(name: str, texts: list[str]) -> bool:
    search = any_of((name,), any_case=True)
    return any(search.search(text) for text in texts)


@check(public=True)
def entry_cues(context: FileContext, *, section: Text, cues: NonEmpty[Text]) -> Iterator[Diagnostic]:
    """Each list item of a section must contain one of the given words.

    Options:
        section: The name of a `##` section.
        cues: The words. `if ... then` matches `if` followed later by `then`.
    """
    source = context.document.source
    simple_cue = any_of(tuple(cue for cue in cues if "..." not in cue), any_case=True)
    sequences = [_compile_sequence(cue) for cue in cues if "..." in cue]
    for entry in section_entries(context, section):
        text = _COMMENT_OR_LINK_TARGET.sub(" ", source[entry])
        has_cue = simple_cue.search(text) or any(_match_in_order(sequence, text) for sequence in sequences)
        if not has_cue:
            message = f"this entry of {section} has no operational cue"
            yield Diagnostic(
                message, source.trimmed(entry), _suggest_cues(cues), explained_by=blank_entry(source, entry)
            )


def _suggest_cues(cues: Sequence[str]) -> str:
    help_text = f"say when it applies or what to do, with one of: {', '.join(cues)}"
    for cue in cues:
        first, *later = (format_value(part.strip()) for part in cue.split("..."))
        if later:
            help_text += f"; {first} needs its {join_words(later)}"
    return help_text


def _compile_sequence(cue: str) -> list[re.Pattern[str]]:
    """Return a pattern for each part of a cue such as `if ... then`."""
    return [any_of((part.strip(),), any_case=True) for part in cue.split("...")]


def _match_in_order(searches: list[re.Pattern[str]], text: str) -> bool:
    offset = 0
    for search in searches:
        match = search.search(text, offset)
        if match is None:
            return False
        offset = match.end()
    return True


@check(public=True)
def subsection_count(context: FileContext, *, section: Text, min: Count, max: Count) -> Iterator[Diagnostic]:
    """The number of `###` headings in a section must be between `min` and `max`.

    Options:
        section: The name of a `##` section.
        min: The minimum.
        max: The maximum.
    """
    parent = _first_section(context, section)
    count = len(_subsections(context, section))
    if parent and not min <= count <= max:
        headings = format_count(count, "### heading")
        message = f"{format_value(parent.title)} has {headings}; it should have {min} to {max}"
        cause = open_fence(context.document, parent.body) or (None if count else no_text(parent))
        yield Diagnostic(message, parent.heading, explained_by=cause)


@check(public=True)
def subsection_labels(context: FileContext, *, section: Text, labels: NonEmpty[NonEmpty[Text]]) -> Iterator[Diagnostic]:
    """Each `###` subsection of a section must have the given labels.

    Options:
        section: The name of a `##` section.
        labels: The labels, each as a list of its spellings.
    """
    for subsection in _subsections(context, section):
        missing = [spellings[0] for spellings in labels if not _has_label(context.document, subsection, spellings)]
        if missing:
            message = f"{format_value(subsection.title)} has no {join_words(missing, 'or')} label"
            additions = join_words(f"**{label}:**" for label in missing)
            help_text = f"add {additions}, with its content"
            cause = open_fence(context.document, subsection.body)
            yield Diagnostic(message, subsection.heading, help_text, fingerprint_parts=missing, explained_by=cause)


def _has_label(document: Document, section: Section, spellings: Sequence[str]) -> bool:
    """Look for a label: a heading, or words that start a line or a bold run and end it or have a colon."""
    outline = document.outline
    for subsection in outline.below(section):
        if any(map(subsection.is_named, spellings)):
            return True
    words = any_of(tuple(spellings), any_case=True).pattern
    label = re.compile(f"{_BEFORE_LABEL}(?:{words}){_AFTER_LABEL}", re.IGNORECASE | re.MULTILINE)
    return any(not outline.in_code(match.end() - 1) for match in label.finditer(document.source.text, *section.body))
