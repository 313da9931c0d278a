"""Checks on the headings of a Markdown body and on what stands under them."""

import re
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import Fault
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import counted, listed, shown
from advisorlint.checks.context import Subject
from advisorlint.checks.phrases import any_of
from advisorlint.checks.registry import check
from advisorlint.readers.markdown import COMMENT, Section, overlapping

_BEFORE_LABEL = r"(?:^(?:[^\w\n]|_)*+(?:[0-9]+[.)](?:[^\w\n]|_)++)?|\*\*)"
_UNSEEN = re.compile(rf"{COMMENT.pattern}|\]\([^()\s]*+\)", re.DOTALL)  # A comment, or a link's target.


def _entries(subject: Subject, name: str) -> list[Span]:
    return [
        entry for one in subject.sections(name) for entry in overlapping(subject.document.outline.entries, one.body)
    ]


def _subsections(subject: Subject, name: str) -> list[Section]:
    return [
        inner for one in subject.sections(name) for inner in subject.document.outline.below(one) if inner.level == 3
    ]


@check()
def sections(subject: Subject, required: list[dict[str, Any]]) -> Iterator[Fault]:
    for wanted in required:
        name, least = wanted["name"], wanted.get("min_entries", 0)
        if "when" in wanted and not wanted["when"].accepts(subject.document.data):
            continue
        if not (found := subject.sections(name)):
            addition = f"add a ## {name} heading" + f" with a list of {least} or more entries" * bool(least)
            yield Fault(f"the {name} section is missing", help=_lookalike(subject, name) or addition, about=[name])
        elif least and (count := len(_entries(subject, name))) < least:
            message = f"{name} has {counted(count, 'entry', 'entries')}; it needs at least {least}"
            yield Fault(message, found[0].heading, f"add {least - count} more, each as a top-level list item")


def _lookalike(subject: Subject, name: str) -> str | None:
    document, names = subject.document, Names([name])
    for section in document.outline.sections:
        has_its_words = section.level == 2 and set(name.lower().split()) <= set(section.title.lower().split())
        if section.is_named(name) or names.near_miss(section.title) or has_its_words:
            return f"change the heading on line {document.source.position(section.heading.start).line} to ## {name}"
    alone = re.compile(rf"^[ \t]*+[#*_][#*_ \t\u00a0]*+{re.escape(name)}[*_: ]*+$", re.IGNORECASE | re.MULTILINE)
    if written := alone.search(document.source.text, *document.body):
        line = document.source.position(written.start()).line
        if written[0].startswith("## "):
            return f"line {line} is not read as a heading: close the code fence, comment or HTML above it"
        return f"line {line} is not a heading: write ## {name}, with a space after the marks"
    return None


@check()
def section_order(subject: Subject, order: list[str]) -> Iterator[Fault]:
    firsts = ((found[0].heading, rank) for rank, name in enumerate(order) if (found := subject.sections(name)))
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
            yield Fault(f"the {order[rank]} section is out of order", heading, f"move it to just {place}")


@check()
def section_length(subject: Subject, lines: list[dict[str, Any]]) -> Iterator[Fault]:
    for target in lines:
        for section in subject.sections(target["name"])[:1]:
            text = subject.document.source[section.body].strip()
            if not target["min"] <= (count := text.count("\n") + bool(text)) <= target["max"]:
                message = (
                    f"{target['name']} has {counted(count, 'line')}; its target is {target['min']} to {target['max']}"
                )
                yield Fault(message, section.heading)


@check()
def section_mentions(subject: Subject, mentions: list[dict[str, Any]]) -> Iterator[Fault]:
    text = subject.document.source.text
    for wanted in mentions:
        found = subject.sections(wanted["section"])
        own = next((value for _, value in subject.texts(wanted["except"])), None) if "except" in wanted else ""
        if not found or own is None:
            continue
        searches = {name: any_of((name,), any_case=True) for name in wanted["names"]}
        absent = [
            name
            for name, search in searches.items()
            if not search.search(own) and not any(search.search(text, *section.body) for section in found)
        ]
        if absent:
            yield Fault(f"{wanted['section']} does not name {listed(absent, 'or')}", found[0].heading, about=absent)


@check()
def entry_cues(subject: Subject, section: str, cues: list[str]) -> Iterator[Fault]:
    source = subject.document.source
    single = any_of(tuple(cue for cue in cues if "..." not in cue), any_case=True)
    chains = [[any_of((word.strip(),), any_case=True) for word in cue.split("...")] for cue in cues if "..." in cue]

    def in_turn(chain: list[re.Pattern[str]], text: str, start: int = 0) -> bool:
        match = chain[0].search(text, start)
        return match is not None and (len(chain) == 1 or in_turn(chain[1:], text, match.end()))

    for entry in _entries(subject, section):
        text = _UNSEEN.sub(" ", source[entry])
        if not single.search(text) and not any(in_turn(chain, text) for chain in chains):
            remedy = f"say when it applies or what to do, with one of: {', '.join(cues)}"
            yield Fault(f"this entry of {section} has no operational cue", source.trimmed(entry), remedy)


@check()
def subsection_count(subject: Subject, section: str, min: int, max: int) -> Iterator[Fault]:
    for found in subject.sections(section)[:1]:
        if not min <= (count := len(_subsections(subject, section))) <= max:
            message = f"{shown(found.title)} has {counted(count, '### heading')}; it should have {min} to {max}"
            yield Fault(message, found.heading)


@check()
def subsection_labels(subject: Subject, section: str, labels: list[list[str]]) -> Iterator[Fault]:
    for inner in _subsections(subject, section):
        if absent := [spellings[0] for spellings in labels if not _has_label(subject, inner, spellings)]:
            remedy = "add " + listed(f"**{label}:**" for label in absent) + ", with its content"
            yield Fault(
                f"{shown(inner.title)} has no {listed(absent, 'or')} label", inner.heading, remedy, about=absent
            )


def _has_label(subject: Subject, section: Section, spellings: list[str]) -> bool:
    """A label is a heading, or starts a line or a bold run and then has a colon or ends that line or run."""
    outline, words = subject.document.outline, any_of(tuple(spellings), any_case=True).pattern
    label = rf"{_BEFORE_LABEL}(?:{words})(?: ?\([^()\n]*\))?(?:[*_ ]*+(?:[:–—]|- |$)|\.?\*\*)"
    matches = re.compile(label, re.IGNORECASE | re.MULTILINE).finditer(subject.document.source.text, *section.body)
    headed = any(inner.is_named(name) for inner in outline.below(section) for name in spellings)
    return headed or any(not outline.in_code(match.end() - 1) for match in matches)


@check(public=False)
def title(subject: Subject, epithet: str) -> Iterator[Fault]:
    if (wanted := subject.filled(epithet)) is None:
        return
    wanted = re.sub(r"^(\w+) (?=\1 )", "", " ".join(wanted.split()), flags=re.IGNORECASE)  # "The The Mentor"
    search = re.compile(rf"\S ?[-–—]+ ?{re.escape(wanted)}(?![^\W_])", re.IGNORECASE)
    titles = [section for section in subject.document.outline.sections if section.level == 1]
    if not any(search.search(section.title) for section in titles):
        message = f"the title does not end in {shown('- ' + wanted)}" if titles else "the body has no # title"
        yield Fault(message, titles[0].heading if titles else None, f"write # <name> - {wanted}")
