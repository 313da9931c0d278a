"""Checks across the files of a collection."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.checks.back_references import back_reference_fix
from advisorlint.checks.links import Link, Lookup, Reference
from advisorlint.checks.registry import check
from advisorlint.checks.summary import Collection, FileSummary
from advisorlint.schema import fixes

_FILES_SHOWN = 3
_LONGEST_HASH = 128


class _Resolved(NamedTuple):
    reference: Reference
    lookup: Lookup
    targets: list[FileSummary]


def _resolve_all(summary: FileSummary, collection: Collection, link: Link) -> Iterator[_Resolved]:
    for reference in summary.references.get(link.name, ()):
        if not link.is_external(reference.text):
            yield _Resolved(reference, *collection.targets_of(link).resolve(link, reference.text))


def _other_paths(summaries: list[FileSummary], own: FileSummary) -> str:
    """List some files, without `own`. A long list costs no more than a short one."""
    paths = [summary.path.display for summary in summaries[: _FILES_SHOWN + 2] if summary is not own]
    return join_words([*paths[:_FILES_SHOWN], "others"] if len(paths) > _FILES_SHOWN else paths)


def _at_reference(
    diagnostic: Diagnostic, reference: Reference, summary: FileSummary, collection: Collection
) -> Diagnostic:
    """Point a diagnostic at a reference, which may be in a companion."""
    if reference.path == summary.path:
        return diagnostic._replace(location=reference.location)
    companion = collection.context(summary).markdown_at(reference.path)
    return diagnostic._replace(location=reference.location, source=companion.source)


@check("collection")
def unique(summary: FileSummary, collection: Collection, field: str, any_case: bool = False) -> Iterator[Diagnostic]:
    lookup = Lookup(field, "any-case" if any_case else "exact")
    index = collection.index(lookup)
    for path, text in summary.values[field]:
        sharing = index.get(lookup.key(text), [])
        if len(sharing) > 1:
            key = collection.context(summary).document.name(path)
            message = f"{key} is {format_value(text)} in {_other_paths(sharing, summary)} too"
            yield Diagnostic(message, DataLocation(path), "give each its own")


@check("collection")
def reference_resolves(summary: FileSummary, collection: Collection, link: Link) -> Iterator[Diagnostic]:
    for reference, _, targets in _resolve_all(summary, collection, link):
        candidates = collection.targets_of(link)
        if targets or candidates.has_unknown_name(link):
            continue
        names = candidates.suggestions(link)
        correction, nearest = names.correct_typo(reference.text), names.nearest(reference.text)
        if nearest and candidates.resolve(link, nearest).targets == [summary]:  # No file means itself.
            correction = nearest = None
        fix = _renaming_fix(summary, collection, reference, correction) if correction else None
        message = f"{format_value(reference.text)} names no {link.noun}"
        yield _at_reference(Diagnostic(message, help=did_you_mean(nearest), fix=fix), reference, summary, collection)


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
    for reference, lookup, targets in _resolve_all(summary, collection, link):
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
    for reference, lookup, targets in _resolve_all(summary, collection, link):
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
        if means_itself:
            if reference.text == summary.name(link) or not collection.targets_of(link).has_unknown_name(link):
                diagnostic = Diagnostic(f"{name} can only mean this file itself", help="remove this entry")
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
        # With a name that is shared or unknown, there is no telling who is meant.
        if reference.text == own_name:
            continue
        if candidates.has_unknown_name(link) and reference.text != targets[0].name(link):
            continue
        target = next(target for target in targets if target is not summary)
        fix = None
        if answer is not None and target.path.is_within(candidates.root):  # A `peers` folder is someone else's.
            fix = back_reference_fix(summary, target, candidates, link, answer)
        diagnostic = _one_way(reference, targets, summary, own_name)._replace(fix=fix)
        yield _at_reference(diagnostic, reference, summary, collection)


def _one_way(reference: Reference, targets: list[FileSummary], summary: FileSummary, own_name: str) -> Diagnostic:
    who, where = format_value(reference.text), _other_paths(targets, summary)
    count = len(targets) - (summary in targets)
    if count > 1:
        who += f" ({format_count(count, 'holder')})"
        where = f"one of {where}"
    message = f"{who} does not name {format_value(own_name)} in return"
    return Diagnostic(message, help=f"add an entry for {format_value(own_name)} to {where}, or remove this one")


@check("collection", public=False)
def hashed_file(
    summary: FileSummary, collection: Collection, link: Link, folder: str, hash: str, suffix: str
) -> Iterator[Diagnostic]:
    for _, _, targets in _resolve_all(summary, collection, link):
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
