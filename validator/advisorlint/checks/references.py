"""Checks on the references by which files name each other."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.checks.back_references import back_reference_fix
from advisorlint.checks.collection import Collection, Resolution, list_paths
from advisorlint.checks.links import Link, Reference
from advisorlint.checks.registry import check
from advisorlint.checks.renames import current_name, former_names
from advisorlint.checks.summary import FileSummary
from advisorlint.schema import fixes

_LONGEST_HASH = 128


def _resolve_all(summary: FileSummary, collection: Collection, link: Link) -> Iterator[tuple[Reference, Resolution]]:
    for reference in summary.references.get(link.name, ()):
        if not link.is_external(reference.text):
            yield reference, collection.targets_of(link).resolve(link, reference.text)


def _broken_files_named(name: str, own: FileSummary, candidates: Collection, link: Link) -> Iterator[FileSummary]:
    """The broken files that may have this name."""
    for broken in candidates.broken:
        if (broken.is_unreadable and broken.may_mention(link, name)) or (
            broken is not own and broken.lacks_a_name(link) and _may_have_lost(name, broken, candidates, link)
        ):
            yield broken


def _may_have_lost(name: str, nameless: FileSummary, candidates: Collection, link: Link) -> bool:
    """Whether this may be the name that a file lacks."""
    former = former_names(candidates, link)
    if name in former or nameless in former.values():
        return former.get(name) is nameless
    # A draft that refers to nobody is not yet a file that others refer to.
    return link.format is not None or bool(nameless.referenced_names(link))


def _first_path(summaries: Iterator[FileSummary]) -> FilePath | None:
    return next((summary.path for summary in summaries), None)


def _at_reference(
    diagnostic: Diagnostic, reference: Reference, summary: FileSummary, collection: Collection
) -> Diagnostic:
    """Point a diagnostic at a reference, which may be in a companion."""
    if reference.path == summary.path:
        return diagnostic._replace(location=reference.location)
    companion = collection.context(summary).markdown_at(reference.path)
    return diagnostic._replace(location=reference.location, source=companion.source)


@check("collection")
def reference_resolves(summary: FileSummary, collection: Collection, link: Link) -> Iterator[Diagnostic]:
    for reference, resolution in _resolve_all(summary, collection, link):
        if resolution.is_found:
            continue
        candidates = collection.targets_of(link)
        correction, nearest = _suggest(reference.text, summary, candidates, link)
        diagnostic = Diagnostic(
            f"{format_value(reference.text)} names no {link.noun}",
            help=did_you_mean(nearest),
            fix=_renaming_fix(summary, collection, reference, correction) if correction else None,
            held_back_by=_first_path(_broken_files_named(reference.text, summary, candidates, link)),
        )
        yield _at_reference(diagnostic, reference, summary, collection)


def _suggest(text: str, summary: FileSummary, candidates: Collection, link: Link) -> tuple[str | None, str | None]:
    """The name to write in a fix, and the name to suggest."""
    if renamed := former_names(candidates, link).get(text):
        name = Names(renamed.names(link)).correct_typo(text) or current_name(text, renamed, candidates, link)
        already_has_entry = not set(summary.referenced_names(link)).isdisjoint(renamed.names(link))
        if renamed is not summary:
            return None if already_has_entry else name, name
    names = candidates.suggestions(link)
    nearest = names.nearest(text)
    if nearest and candidates.resolve(link, nearest).targets == [summary]:  # No file means itself.
        return None, None
    return names.correct_typo(text), nearest


def _renaming_fix(summary: FileSummary, collection: Collection, reference: Reference, name: str) -> Fix | None:
    """Even a change of letter case is unsafe here, as it decides which file is meant."""
    if not isinstance(reference.location, DataLocation):
        return replacement(f"Change to {format_value(name)}", reference.location, name, safe=False)
    document = collection.context(summary).document
    fix = fixes.replace_value(document, reference.location.path, reference.text, name)
    return fix and fix._replace(safe=False)


@check("collection")
def reference_unambiguous(
    summary: FileSummary, collection: Collection, link: Link, show: list[str]
) -> Iterator[Diagnostic]:
    for reference, (lookup, targets, _) in _resolve_all(summary, collection, link):
        # Two files with one identifier are reported on those two.
        is_duplicate_identifier = lookup == link.to[0] and len(link.to) > 1
        if len(targets) > 1 and not is_duplicate_identifier:
            candidates = [_describe(target, show) for target in targets]
            message = f"{format_value(reference.text)} could mean {join_words(candidates, 'or', most=50)}"
            yield _at_reference(Diagnostic(message), reference, summary, collection)


def _describe(summary: FileSummary, fields: list[str]) -> str:
    values = [text for field in fields for text in summary.texts(field)]
    if not values:
        return summary.path.display
    name, *details = values
    return f"{name} ({', '.join(details)})" if details else name


class _Entry(NamedTuple):
    reference: Reference
    targets: list[FileSummary]
    means_itself: bool
    repeats: Reference | None  # An earlier reference with the same target.


def _entries(summary: FileSummary, collection: Collection, link: Link) -> Iterator[_Entry]:
    """The references that resolve."""
    first_references: dict[object, Reference] = {}
    for reference, (lookup, targets, _) in _resolve_all(summary, collection, link):
        if not targets:
            continue
        others = [target for target in targets[:3] if target is not summary]
        target_key = others[0] if len(others) == 1 else (lookup, lookup.key(reference.text))
        yield _Entry(reference, targets, not others, first_references.get(target_key))
        first_references.setdefault(target_key, reference)


@check("collection")
def reference_needed(summary: FileSummary, collection: Collection, link: Link) -> Iterator[Diagnostic]:
    for reference, _, means_itself, repeats in _entries(summary, collection, link):
        name = format_value(reference.text)
        candidates = collection.targets_of(link)
        if means_itself:
            diagnostic = Diagnostic(f"{name} can only mean this file itself", help="remove this entry")
            if reference.text != summary.name(link):  # Another file may have this name too.
                if candidates.may_mean_excluded_file(link, reference.text):
                    continue
                broken = _broken_files_named(reference.text, summary, candidates, link)
                diagnostic = diagnostic._replace(held_back_by=_first_path(broken))
            yield _at_reference(diagnostic, reference, summary, collection)
        elif repeats:
            message = f"{name} has the same target as an earlier entry, {format_value(repeats.text)}"
            yield _at_reference(Diagnostic(message, help="merge the two entries"), reference, summary, collection)


@check("collection")
def reference_answered(
    summary: FileSummary, collection: Collection, link: Link, answer: dict[str, Any] | None = None
) -> Iterator[Diagnostic]:
    own_name = summary.name(link)
    for reference, targets, means_itself, repeats in _entries(summary, collection, link):
        candidates = collection.targets_of(link)
        if not own_name or means_itself or repeats or any(candidates.referring_back(link, summary, reference.text)):
            continue
        # With a name that is shared, there is no telling who is meant.
        if reference.text == own_name:
            continue
        others = [target for target in targets if target is not summary]
        if summary.lacks_a_name(link) and any(_has_dangling_reference(other, candidates, link) for other in others):
            continue
        if _refer_back_by_former_name(others, summary, candidates, link):
            continue  # Those references are reported, and fixing them fixes this.
        fix = None
        if answer is not None and others[0].path.is_within(candidates.root):  # A `peers` folder is someone else's.
            fix = back_reference_fix(summary, others[0], candidates, link, answer)
        diagnostic = _one_way(reference, others, own_name)._replace(fix=fix)
        if reference.text != others[0].name(link):  # Not an identifier, so a broken file may have this name too.
            diagnostic = diagnostic._replace(held_back_by=_possible_referrer(reference, summary, candidates, link))
        yield _at_reference(diagnostic, reference, summary, collection)


def _has_dangling_reference(summary: FileSummary, candidates: Collection, link: Link) -> bool:
    return not all(candidates.resolve(link, name).is_found for name in summary.referenced_names(link))


def _refer_back_by_former_name(
    targets: list[FileSummary], summary: FileSummary, candidates: Collection, link: Link
) -> bool:
    former = former_names(candidates, link)
    return any(former.get(name) is summary for target in targets for name in target.referenced_names(link))


def _possible_referrer(
    reference: Reference, summary: FileSummary, candidates: Collection, link: Link
) -> FilePath | None:
    """A broken file that the reference may mean, and that may refer back."""
    for broken in candidates.broken:
        if broken.is_unreadable:
            may_refer_back = any(broken.may_mention(link, name) for name in summary.names(link))
            if may_refer_back and broken.may_mention(link, reference.text):
                return broken.path
        elif broken.lacks_a_name(link) and not set(summary.names(link)).isdisjoint(broken.referenced_names(link)):
            return broken.path
    return None


def _one_way(reference: Reference, targets: list[FileSummary], own_name: str) -> Diagnostic:
    who, where = format_value(reference.text), list_paths(targets)
    if len(targets) > 1:
        who += f" ({format_count(len(targets), 'holder')})"
        where = f"one of {where}"
    message = f"{who} does not name {format_value(own_name)} in return"
    return Diagnostic(message, help=f"add an entry for {format_value(own_name)} to {where}, or remove this one")


@check("collection", public=False)
def hashed_file(
    summary: FileSummary, collection: Collection, link: Link, folder: str, hash: str, suffix: str
) -> Iterator[Diagnostic]:
    for _, (_, targets, _) in _resolve_all(summary, collection, link):
        name = targets[0].name(link) if len(targets) == 1 else None
        if not name:
            continue
        listing = collection.files.listing(collection.targets_of(link).root.resolve(folder))
        for path, digest in summary.values[hash]:
            if path in summary.invalid_paths:
                continue
            if not any(f"{name}-{prefix}{suffix}" in listing for prefix in _hash_prefixes(digest)):
                key = collection.context(summary).document.name(path)
                yield Diagnostic(f"{folder}/ has no {name}-<hash>{suffix} for this {key}", DataLocation(path))


def _hash_prefixes(digest: str) -> Iterator[str]:
    for spelling in (digest.lower(), digest.upper()):
        for length in range(1, min(len(digest), _LONGEST_HASH) + 1):
            yield spelling[:length]
