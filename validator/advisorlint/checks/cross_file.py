"""Checks across the files of a collection."""

import os
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.files import display
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.checks.back_references import answer_fix
from advisorlint.checks.registry import check
from advisorlint.checks.summary import Collection, FileSummary, Link, Peer, Reference, Step
from advisorlint.schema import fixes

_FILES_SHOWN = 3


def _others(holders: list[FileSummary], member: FileSummary) -> str:
    """The files of some members, of which `member` may be one. A long list costs no more than a short one."""
    paths = [display(one.path) for one in holders[: _FILES_SHOWN + 2] if one is not member]
    return join_words([*paths[:_FILES_SHOWN], "others"] if len(paths) > _FILES_SHOWN else paths)


def _resolved(peer: Peer, link: Link) -> Iterator[tuple[Reference, Collection, Step, list[FileSummary]]]:
    for reference in peer.member.references.get(link.name, ()):
        if not link.is_external(reference.text):
            targets = peer.around.targets(peer.member, link)
            yield reference, targets, *targets.resolve(link, reference.text)


def _fault(
    peer: Peer, reference: Reference, message: str, help_text: str | None = None, fix: Fix | None = None
) -> Diagnostic:
    source = None if reference.path == peer.member.path else peer.read(reference.path)
    return Diagnostic(message, reference.at, help_text, fix, source=source)


@check("collection")
def unique(peer: Peer, field: str, any_case: bool = False) -> Iterator[Diagnostic]:
    step = Step(field, "any-case" if any_case else "exact")
    index = peer.around.collection(peer.member).index(step)
    for path, text in peer.member.values[field]:
        if len(holders := index.get(step.key(text), [])) > 1:
            message = f"{peer.document.name(path)} is {format_value(text)} in {_others(holders, peer.member)} too"
            yield Diagnostic(message, DataLocation(path), "give each its own")


@check("collection")
def reference_resolves(peer: Peer, link: Link) -> Iterator[Diagnostic]:
    for reference, targets, _, holders in _resolved(peer, link):
        if holders or targets.is_blind(link):
            continue
        text, at, names = reference.text, reference.at, targets.suggestions(link)
        fix, correction, nearest = None, names.correct_typo(text), names.nearest(text)
        if nearest and targets.resolve(link, nearest)[1] == [peer.member]:  # No file means itself.
            correction = nearest = None
        if correction and isinstance(at, DataLocation):
            fix = fixes.replace_value(peer.document, at.path, text, correction)
        elif correction and not isinstance(at, DataLocation):
            fix = replacement(f"Change to {format_value(correction)}", at, correction, safe=False)
        guess = fix and fix._replace(safe=False)
        yield _fault(peer, reference, f"{format_value(text)} names no {link.noun}", did_you_mean(nearest), guess)


@check("collection")
def reference_unambiguous(peer: Peer, link: Link, show: list[str]) -> Iterator[Diagnostic]:
    for reference, _, step, holders in _resolved(peer, link):
        # Two members with one identifier are the fault of those two.
        if len(holders) > 1 and (step != link.to[0] or len(link.to) == 1):
            facts = ([text for field in show for text in one.texts(field)] or [display(one.path)] for one in holders)
            each = (first + f" ({', '.join(rest)})" * bool(rest) for first, *rest in facts)
            message = f"{format_value(reference.text)} could mean {join_words(each, 'or', most=50)}"
            yield _fault(peer, reference, message)


def _distinct(peer: Peer, link: Link) -> Iterator[tuple[Reference, Collection, list[FileSummary], Reference | None]]:
    """Each reference that resolves, with the earlier one that has its target. One to itself has no holders left."""
    seen: dict[object, Reference] = {}
    for reference, targets, step, holders in _resolved(peer, link):
        others = [one for one in holders[:3] if one is not peer.member]
        if holders:
            target = others[0] if len(others) == 1 else (step, step.key(reference.text))
            yield reference, targets, holders if others else [], seen.get(target)
            seen.setdefault(target, reference)


@check("collection")
def reference_needed(peer: Peer, link: Link) -> Iterator[Diagnostic]:
    for reference, targets, holders, earlier in _distinct(peer, link):
        if not holders and (not targets.is_blind(link) or reference.text == peer.member.name(link)):
            yield _fault(
                peer, reference, f"{format_value(reference.text)} can only mean this file itself", "remove this entry"
            )
        elif holders and earlier:
            message = (
                f"{format_value(reference.text)} has the same target as an earlier entry, {format_value(earlier.text)}"
            )
            yield _fault(peer, reference, message, "merge the two entries")


@check("collection")
def reference_answered(peer: Peer, link: Link, answer: dict[str, Any] | None = None) -> Iterator[Diagnostic]:
    member, name = peer.member, peer.member.name(link)
    for reference, targets, holders, earlier in _distinct(peer, link):
        if not name or not holders or earlier or any(targets.answering(link, member, reference.text)):
            continue
        # With a name that is shared or unknown, there is no telling who is meant.
        if reference.text == name or (targets.is_blind(link) and reference.text != holders[0].name(link)):
            continue
        count = len(holders) - (member in holders)
        who = format_value(reference.text) + f" ({format_count(count, 'holder')})" * (count > 1)
        other = next(one for one in holders if one is not member)
        is_ours = other.path.startswith(targets.folder.path + os.sep)  # A configured folder is someone else's.
        fix = answer_fix(peer, link, other, answer) if is_ours and answer is not None else None
        help_text = f"add an entry for {format_value(name)} to {'one of ' * (count > 1)}{_others(holders, member)}, or remove this one"
        yield _fault(peer, reference, f"{who} does not name {format_value(name)} in return", help_text, fix)


@check("collection", public=False)
def hashed_file(peer: Peer, link: Link, folder: str, hash: str, suffix: str) -> Iterator[Diagnostic]:
    for _, targets, _, holders in _resolved(peer, link):
        name = holders[0].name(link) if len(holders) == 1 else None
        present = targets.folder.inner(folder).names
        for path, digest in peer.member.values[hash] if name else ():
            prefixes = (
                text[:size] for text in (digest.lower(), digest.upper()) for size in range(1, min(len(digest), 128) + 1)
            )
            if path not in peer.member.flawed and not any(f"{name}-{one}{suffix}" in present for one in prefixes):
                message = f"{folder}/ has no {name}-<hash>{suffix} for this {peer.document.name(path)}"
                yield Diagnostic(message, DataLocation(path))
