"""Checks that each reference names one other file, and names it once."""

from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Cause, DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.former_names import current_name, former_names
from advisorlint.checks.cross_file.link import Link, Reference
from advisorlint.checks.cross_file.resolving import at_reference, resolve_all, resolved_references
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.data.placeholders import MARKER
from advisorlint.checks.options import (
    AnyLink,
    Field,
    NonEmpty,
)
from advisorlint.checks.registry import check
from advisorlint.schema import fixes


def broken_files_named(name: str, own: FileSummary, candidates: Collection, link: Link) -> Iterator[FileSummary]:
    """The broken files that may have this name."""
    for broken in candidates.broken:
        if (broken.is_unreadable and broken.may_mention(link, name)) or (
            broken is not own and broken.lacks_a_name(link) and _may_have_lost(name, broken, candidates, link)
        ):
            yield broken


def _may_have_lost(name: str, nameless: FileSummary, candidates: Collection, link: Link) -> bool:
    """Whether this may be the name that a file lacks."""
    if nameless.is_blank(link):
        return candidates.suggestions(link).correct_typo(name) is None
    former = former_names(candidates, link)
    if name in former or any(nameless in holders for holders in former.values()):
        return nameless in former.get(name, ())
    # A draft that refers to nobody is not yet a file that others refer to.
    return link.format is not None or bool(nameless.referenced_names(link))


def _first_path(summaries: Iterator[FileSummary]) -> FilePath | None:
    return next((summary.path for summary in summaries), None)


@check("collection", public=True)
def reference_resolves(summary: FileSummary, collection: Collection, *, link: AnyLink) -> Iterator[Diagnostic]:
    """Each reference must match a file.

    Options:
        link: The name of one of the format's `links`.
    """
    for reference, resolution in resolve_all(summary, collection, link):
        if resolution.is_found:
            continue
        candidates = collection.targets_of(link)
        correction, nearest = _suggest(reference.text, summary, candidates, link)
        diagnostic = Diagnostic(
            f"{format_value(reference.text)} names no {link.noun}",
            help=did_you_mean(nearest),
            fix=_renaming_fix(summary, collection, reference, correction) if correction else None,
            held_back_by=_first_path(broken_files_named(reference.text, summary, candidates, link)),
            explained_by=_placeholder_in(reference, summary, collection),
        )
        yield at_reference(diagnostic, reference, summary, collection)


def _placeholder_in(reference: Reference, summary: FileSummary, collection: Collection) -> Cause | None:
    if MARKER not in reference.text or not isinstance(reference.location, DataLocation):
        return None
    document = collection.context(summary).document
    start = document.source.text.find(MARKER, *document.span(reference.location))
    return Cause(check_name="placeholders", span=Span(start, start + len(MARKER)))


def _suggest(text: str, summary: FileSummary, candidates: Collection, link: Link) -> tuple[str | None, str | None]:
    """The name to write in a fix, and the name to suggest."""
    if renamed := former_names(candidates, link).get(text):
        their_names = [name for holder in renamed for name in holder.names(link)]
        name = Names(their_names).correct_typo(text) or current_name(text, renamed, candidates, link)
        same_target = their_names if len(renamed) == 1 else [name]
        already_has_entry = not set(summary.referenced_names(link)).isdisjoint(same_target)
        if renamed != (summary,):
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


@check("collection", public=True)
def reference_unambiguous(
    summary: FileSummary, collection: Collection, *, link: AnyLink, show: NonEmpty[Field]
) -> Iterator[Diagnostic]:
    """A reference must not match more than one file.

    Options:
        link: The name of one of the format's `links`.
        show: The fields that the message shows to distinguish the matches.
    """
    for reference, (lookup, targets, _) in resolve_all(summary, collection, link):
        # Two files with one identifier are reported on those two.
        is_duplicate_identifier = lookup == link.to[0] and len(link.to) > 1
        if len(targets) > 1 and not is_duplicate_identifier:
            candidates = [_describe(target, show) for target in targets]
            message = f"{format_value(reference.text)} could mean {join_words(candidates, 'or', most=50)}"
            yield at_reference(Diagnostic(message), reference, summary, collection)


def _describe(summary: FileSummary, fields: Sequence[str]) -> str:
    values = [text for field in fields for text in summary.texts(field)]
    if not values:
        return summary.path.display
    name, *details = values
    return f"{name} ({', '.join(details)})" if details else name


@check("collection", public=True)
def reference_needed(summary: FileSummary, collection: Collection, *, link: AnyLink) -> Iterator[Diagnostic]:
    """A reference must not match only its own file, or have the same target as an earlier reference.

    Options:
        link: The name of one of the format's `links`.
    """
    for reference, targets, means_itself, repeats in resolved_references(summary, collection, link):
        name = format_value(reference.text)
        paths = tuple(target.path for target in targets)
        candidates = collection.targets_of(link)
        if means_itself:
            diagnostic = Diagnostic(
                f"{name} can only mean this file itself", help="remove this entry", named_files=paths
            )
            if reference.text != summary.name(link):  # Another file may have this name too.
                if candidates.may_mean_excluded_file(link, reference.text):
                    continue
                broken = broken_files_named(reference.text, summary, candidates, link)
                diagnostic = diagnostic._replace(held_back_by=_first_path(broken))
            yield at_reference(diagnostic, reference, summary, collection)
        elif repeats:
            message = f"{name} has the same target as an earlier entry, {format_value(repeats.text)}"
            diagnostic = Diagnostic(message, help="merge the two entries", named_files=paths)
            yield at_reference(diagnostic, reference, summary, collection)
