"""Whether an entry in a file of disagreements has two sides, and names them alike throughout."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import Cause, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary


class Mention(NamedTuple):
    name: str
    span: Span


class Position(Record):
    holder: str  # The id in its label.
    label: Span
    text: Span  # Up to the next bold label.


class Debate(Record):
    """What is kept of an entry until the other files are known."""

    path: FilePath
    title: str
    named_in_heading: Mention | None
    opponents: list[Mention]
    positions: list[Position]
    open_fence: Cause | None


def check_sides(
    debates: list[Debate], summary: FileSummary, collection: Collection, *, link: Link, **_: object
) -> Iterator[Diagnostic]:
    for debate in debates:
        for diagnostic in _wrong_sides(debate, summary, collection.targets_of(link), link):
            source = collection.context(summary).markdown_at(debate.path).source
            yield diagnostic._replace(source=source, fingerprint_parts=[debate.title], explained_by=debate.open_fence)


def _wrong_sides(debate: Debate, summary: FileSummary, candidates: Collection, link: Link) -> Iterator[Diagnostic]:
    own_names = summary.names(link)
    for opponent in debate.opponents:
        if opponent.name in own_names:
            message = f"{format_value(opponent.name)} is its own {link.label}"
            yield Diagnostic(message, opponent.span, "name the other side of this disagreement")
            return
    targets = [target for opponent in debate.opponents for target in candidates.resolve(link, opponent.name).targets]
    if not targets:  # An opponent that is not installed may go by any id.
        return
    opponent, *further_opponents = debate.opponents
    for further in further_opponents:
        help_text = "put a ## heading above this line if it starts another disagreement, or else remove it"
        yield Diagnostic(f"this entry already has a {link.label}: line", further.span, help_text)
    if further_opponents:
        return
    other_names = [opponent.name, *targets[0].names(link)]
    yield from _wrong_holders(debate.positions, own_names, other_names, link)
    # A heading that agrees with a position has the same mistake as that.
    accounted_for = _folded([*own_names, *other_names, *(position.holder for position in debate.positions)])
    named = debate.named_in_heading
    if named and named.name.casefold() not in accounted_for and candidates.resolve(link, named.name.lower()).targets:
        message = f"the heading names {format_value(named.name)}, but the {link.label} is {format_value(opponent.name)}"
        yield Diagnostic(message, named.span, f"write {format_value(opponent.name)}, or correct the {link.label}: line")


def _wrong_holders(
    positions: list[Position], own_names: list[str], other_names: list[str], link: Link
) -> Iterator[Diagnostic]:
    """Report each position that belongs to neither side, or else a side that has none."""
    strays = [position for position in positions if position.holder.casefold() not in _folded(own_names + other_names)]
    for position in strays:
        sides = join_words(map(format_value, [own_names[0], other_names[0]]), "or")
        message = f"{format_value(position.holder)} is neither side of this disagreement"
        yield Diagnostic(message, position.label, f"write {sides}, or correct the {link.label}: line")
    if strays or len(positions) < 2:
        return
    holders = _folded([position.holder for position in positions])
    # An entry usually gives its own side first.
    for names, suspect in ((other_names, positions[1]), (own_names, positions[0])):
        if holders.isdisjoint(_folded(names)):
            message = f"every position belongs to {format_value(suspect.holder)}, and none to {format_value(names[0])}"
            yield Diagnostic(message, suspect.label, f"write {format_value(names[0])} in the label of its position")


def _folded(names: list[str]) -> set[str]:
    return {name.casefold() for name in names}
