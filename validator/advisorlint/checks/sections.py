"""Checks on the headings of a Markdown body and on what stands under them."""

import re
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.phrases import any_of
from advisorlint.checks.registry import check
from advisorlint.readers.markdown import COMMENT, Section, overlapping

_BEFORE_LABEL = r"(?:^(?:[^\w\n]|_)*+(?:[0-9]+[.)](?:[^\w\n]|_)++)?|\*\*)"
_UNSEEN = re.compile(rf"{COMMENT.pattern}|\]\([^()\s]*+\)", re.DOTALL)  # A comment, or a link's target.


def _entries(context: FileContext, name: str) -> list[Span]:
    return [
        entry for one in context.sections(name) for entry in overlapping(context.document.outline.entries, one.body)
    ]


def _subsections(context: FileContext, name: str) -> list[Section]:
    return [
        inner for one in context.sections(name) for inner in context.document.outline.below(one) if inner.level == 3
    ]


@check()
def sections(context: FileContext, required: list[dict[str, Any]]) -> Iterator[Diagnostic]:
    for wanted in required:
        name, least = wanted["name"], wanted.get("min_entries", 0)
        if "when" in wanted and not wanted["when"].accepts(context.document.data):
            continue
        if not (found := context.sections(name)):
            addition = f"add a ## {name} heading" + f" with a list of {least} or more entries" * bool(least)
            yield Diagnostic(
                f"the {name} section is missing", help=_lookalike(context, name) or addition, fingerprint_parts=[name]
            )
        elif least and (count := len(_entries(context, name))) < least:
            message = f"{name} has {format_count(count, 'entry', 'entries')}; it needs at least {least}"
            yield Diagnostic(message, found[0].heading, f"add {least - count} more, each as a top-level list item")


def _lookalike(context: FileContext, name: str) -> str | None:
    document, names = context.document, Names([name])
    for section in document.outline.sections:
        has_its_words = section.level == 2 and set(name.lower().split()) <= set(section.title.lower().split())
        if section.is_named(name) or names.correct_typo(section.title) or has_its_words:
            return f"change the heading on line {document.source.position(section.heading.start).line} to ## {name}"
    alone = re.compile(rf"^[ \t]*+[#*_][#*_ \t\u00a0]*+{re.escape(name)}[*_: ]*+$", re.IGNORECASE | re.MULTILINE)
    if written := alone.search(document.source.text, *document.body):
        line = document.source.position(written.start()).line
        if written[0].startswith("## "):
            return f"line {line} is not read as a heading: close the code fence, comment or HTML above it"
        return f"line {line} is not a heading: write ## {name}, with a space after the marks"
    return None


@check()
def section_order(context: FileContext, order: list[str]) -> Iterator[Diagnostic]:
    firsts = ((found[0].heading, rank) for rank, name in enumerate(order) if (found := context.sections(name)))
    present = sorted(firsts)
    # The longest run that is already in order stays, so the fewest sections move.
    runs: list[list[int]] = []
    for _, rank in present:
        runs.append([*max((run for run in runs if run[-1] < rank), key=len, default=[]), rank])
    staying = max(runs, key=len, default=[])
    for heading, rank in present:
        if rank not in staying:
            earlier = [other for other in staying if other < rank]
            place = f"after {order[earlier[-1]]}" if earlier else f"before {order[staying[0]]}"
            yield Diagnostic(f"the {order[rank]} section is out of order", heading, f"move it to just {place}")


@check()
def section_length(context: FileContext, lines: list[dict[str, Any]]) -> Iterator[Diagnostic]:
    for target in lines:
        for section in context.sections(target["name"])[:1]:
            text = context.document.source[section.body].strip()
            if not target["min"] <= (count := text.count("\n") + bool(text)) <= target["max"]:
                message = f"{target['name']} has {format_count(count, 'line')}; its target is {target['min']} to {target['max']}"
                yield Diagnostic(message, section.heading)


@check()
def section_mentions(context: FileContext, mentions: list[dict[str, Any]]) -> Iterator[Diagnostic]:
    text = context.document.source.text
    for wanted in mentions:
        found = context.sections(wanted["section"])
        own = next((value for _, value in context.texts(wanted["except"])), None) if "except" in wanted else ""
        if not found or own is None:
            continue
        searches = {name: any_of((name,), any_case=True) for name in wanted["names"]}
        absent = [
            name
            for name, search in searches.items()
            if not search.search(own) and not any(search.search(text, *section.body) for section in found)
        ]
        if absent:
            yield Diagnostic(
                f"{wanted['section']} does not name {join_words(absent, 'or')}",
                found[0].heading,
                fingerprint_parts=absent,
            )


@check()
def entry_cues(context: FileContext, section: str, cues: list[str]) -> Iterator[Diagnostic]:
    source = context.document.source
    single = any_of(tuple(cue for cue in cues if "..." not in cue), any_case=True)
    chains = [[any_of((word.strip(),), any_case=True) for word in cue.split("...")] for cue in cues if "..." in cue]

    def in_turn(chain: list[re.Pattern[str]], text: str, start: int = 0) -> bool:
        match = chain[0].search(text, start)
        return match is not None and (len(chain) == 1 or in_turn(chain[1:], text, match.end()))

    for entry in _entries(context, section):
        text = _UNSEEN.sub(" ", source[entry])
        if not single.search(text) and not any(in_turn(chain, text) for chain in chains):
            help_text = f"say when it applies or what to do, with one of: {', '.join(cues)}"
            yield Diagnostic(f"this entry of {section} has no operational cue", source.trimmed(entry), help_text)


@check()
def subsection_count(context: FileContext, section: str, min: int, max: int) -> Iterator[Diagnostic]:
    for found in context.sections(section)[:1]:
        if not min <= (count := len(_subsections(context, section))) <= max:
            message = (
                f"{format_value(found.title)} has {format_count(count, '### heading')}; it should have {min} to {max}"
            )
            yield Diagnostic(message, found.heading)


@check()
def subsection_labels(context: FileContext, section: str, labels: list[list[str]]) -> Iterator[Diagnostic]:
    for inner in _subsections(context, section):
        if absent := [spellings[0] for spellings in labels if not _has_label(context, inner, spellings)]:
            help_text = "add " + join_words(f"**{label}:**" for label in absent) + ", with its content"
            yield Diagnostic(
                f"{format_value(inner.title)} has no {join_words(absent, 'or')} label",
                inner.heading,
                help_text,
                fingerprint_parts=absent,
            )


def _has_label(context: FileContext, section: Section, spellings: list[str]) -> bool:
    """A label is a heading, or starts a line or a bold run and then has a colon or ends that line or run."""
    outline, words = context.document.outline, any_of(tuple(spellings), any_case=True).pattern
    label = rf"{_BEFORE_LABEL}(?:{words})(?: ?\([^()\n]*\))?(?:[*_ ]*+(?:[:–—]|- |$)|\.?\*\*)"
    matches = re.compile(label, re.IGNORECASE | re.MULTILINE).finditer(context.document.source.text, *section.body)
    headed = any(inner.is_named(name) for inner in outline.below(section) for name in spellings)
    return headed or any(not outline.in_code(match.end() - 1) for match in matches)


@check(public=False)
def title(context: FileContext, epithet: str) -> Iterator[Diagnostic]:
    if (wanted := context.fill_template(epithet)) is None:
        return
    wanted = re.sub(r"^(\w+) (?=\1 )", "", " ".join(wanted.split()), flags=re.IGNORECASE)  # "The The Mentor"
    search = re.compile(rf"\S ?[-–—]+ ?{re.escape(wanted)}(?![^\W_])", re.IGNORECASE)
    titles = [section for section in context.document.outline.sections if section.level == 1]
    if not any(search.search(section.title) for section in titles):
        message = f"the title does not end in {format_value('- ' + wanted)}" if titles else "the body has no # title"
        yield Diagnostic(message, titles[0].heading if titles else None, f"write # <name> - {wanted}")
