"""Going from a reference to the file that it names, and from a file's name to its references."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.source import Span
from advisorlint.checks.cross_file.collection import Collection, Resolution
from advisorlint.checks.cross_file.link import Link, Reference, read_references
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.lsp.cursor.focus import Focus, is_value_of
from advisorlint.readers.document import Document


class Location(NamedTuple):
    path: FilePath
    span: Span


class IncomingLink(NamedTuple):
    """A link by which the files of one format may name those of another, or of the same."""

    link: Link
    referrers: list[FileSummary]
    candidates: Collection


class Use(NamedTuple):
    """One reference, with what it means."""

    referrer: FileSummary
    link: Link
    reference: Reference
    resolution: Resolution
    document: Document  # The one that it is in, which may be a companion.

    @property
    def location(self) -> Location:
        return Location(self.reference.path, self.document.span(self.reference.location))


def named_files(focus: Focus) -> tuple[list[FileSummary], str]:
    """Return the files that the word names, and the field that has the name. The word may be that field itself."""
    if focus.link:
        if focus.link.is_external(focus.word.text):
            return [], ""
        resolution = focus.collection.targets_of(focus.link).find(focus.link, focus.word.text)
        return resolution.targets, resolution.lookup.field
    for incoming in incoming_links(focus, focus.summary):
        for lookup in incoming.link.to:
            if lookup.field in focus.summary.values and is_value_of(lookup.field, focus.word, focus.document):
                return [focus.summary], lookup.field
    return [], ""


def definitions(focus: Focus) -> Iterator[Location]:
    """Yield the place where each file that the word names has that name."""
    targets, field = named_files(focus)
    for target in targets:
        document = focus.collection.context(target).document
        # A name that is taken from a folder is shown in a field that repeats it.
        values = target.values.get(field) or _values_equal_to(focus.word.text, target)
        entries = [entry for data_path, _ in values if (entry := document.entry(data_path))]
        yield Location(target.path, entries[0].value if entries else Span(0, 0))


def _values_equal_to(text: str, summary: FileSummary) -> list[tuple[tuple[str | int, ...], str]]:
    return [(path, value) for values in summary.values.values() for path, value in values if value == text]


def references(focus: Focus) -> list[Location]:
    """Return the references to the files that the word names, by any of their names."""
    targets, _ = named_files(focus)
    return sorted({use.location for target in targets for use in uses_of(target, focus)})


def incoming_links(focus: Focus, target: FileSummary) -> Iterator[IncomingLink]:
    """Yield the links that may lead to a file, each with the files around it that have that link."""
    formats = focus.settings.catalogue.formats
    for format in formats.values():
        for link in format.links.values():
            target_format_id = link.format or format.id
            target_scopes = [formats[format_id].scope for format_id in (target_format_id, link.lender) if format_id]
            if formats[target.format].scope in target_scopes:
                candidates = focus.collection.targets_of(link._replace(format=target_format_id))
                yield IncomingLink(link, _files_of_format(format.id, link, focus), candidates)


def _files_of_format(format_id: str, link: Link, focus: Focus) -> list[FileSummary]:
    """Look as far as the link itself does, but leave out the `peers` folders, which belong to someone else."""
    collection = focus.collection.targets_of(link._replace(format=format_id, lender=None))
    peer_folders = [folder for folders in focus.settings.peers.values() for folder in folders]

    def is_own(path: FilePath) -> bool:
        return path.is_within(collection.root) or not any(map(path.is_within, peer_folders))

    return [summary for summary in collection.summaries if summary.format == format_id and is_own(summary.path)]


def uses_of(target: FileSummary, focus: Focus) -> Iterator[Use]:
    for link, referrers, candidates in incoming_links(focus, target):
        for referrer in referrers:
            if not _may_refer_to(target, referrer, link, candidates):
                continue
            context = candidates.context(referrer)
            for reference in read_references(context, link):
                resolution = candidates.find(link, reference.text)
                if target in resolution.targets and not link.is_external(reference.text):
                    document = context.document if link.field else context.markdown_at(reference.path)
                    yield Use(referrer, link, reference, resolution, document)


def _may_refer_to(target: FileSummary, referrer: FileSummary, link: Link, candidates: Collection) -> bool:
    """Judge by the summary where it is enough, which spares reading most files again."""
    if link.field is None:
        return True
    if link.field not in referrer.values:
        return not referrer.is_unreadable
    return any(target in candidates.find(link, name).targets for name in referrer.texts(link.field))
