"""Following one file's references to the files that they name."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.checks.cross_file.collection import Collection, Resolution
from advisorlint.checks.cross_file.link import Link, Reference
from advisorlint.checks.cross_file.summary import FileSummary


def resolve_all(summary: FileSummary, collection: Collection, link: Link) -> Iterator[tuple[Reference, Resolution]]:
    for reference in summary.references.get(link.name, ()):
        if not link.is_external(reference.text):
            yield reference, _resolve(reference, collection, link)


def _resolve(reference: Reference, collection: Collection, link: Link) -> Resolution:
    candidates = collection.targets_of(link)
    resolution = candidates.resolve(link, reference.text)
    if candidates.spans_folders and len(resolution.targets) > 1:
        nearby = [target for target in resolution.targets if target in collection.summaries]
        return resolution._replace(targets=nearby or resolution.targets)
    return resolution


def files_named(reference: Reference, collection: Collection, link: Link) -> list[FileSummary]:
    """The files that have the name. Excluded ones count only if no other has it."""
    if link.is_external(reference.text):
        return []
    targets = _resolve(reference, collection, link).targets
    return targets or collection.targets_of(link).find(link, reference.text).targets


def files_meant(reference: Reference, summary: FileSummary, collection: Collection, link: Link) -> list[FileSummary]:
    """As `files_named`, but a name that the referrer shares with other files means those."""
    targets = files_named(reference, collection, link)
    real_path = collection.files.real_path
    others = [target for target in targets if real_path(target.path) != real_path(summary.path)]
    return others or targets


def at_reference(
    diagnostic: Diagnostic, reference: Reference, summary: FileSummary, collection: Collection
) -> Diagnostic:
    """Point a diagnostic at a reference, which may be in a companion."""
    if reference.path == summary.path:
        return diagnostic._replace(location=reference.location)
    companion = collection.context(summary).markdown_at(reference.path)
    return diagnostic._replace(location=reference.location, source=companion.source)


class ResolvedReference(NamedTuple):
    reference: Reference
    targets: list[FileSummary]
    means_itself: bool
    repeats: Reference | None  # An earlier reference with the same target.


def resolved_references(summary: FileSummary, collection: Collection, link: Link) -> Iterator[ResolvedReference]:
    """The references that resolve."""
    first_references: dict[object, Reference] = {}
    for reference, (lookup, targets, _) in resolve_all(summary, collection, link):
        if not targets:
            continue
        others = [target for target in targets[:3] if target is not summary]
        target_key = others[0] if len(others) == 1 else (lookup, lookup.key(reference.text))
        yield ResolvedReference(reference, targets, not others, first_references.get(target_key))
        first_references.setdefault(target_key, reference)
