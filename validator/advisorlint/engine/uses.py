"""Finding the references to a file. The language server's navigation and a rename start from these."""

from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.collection import Collection, Resolution
from advisorlint.checks.cross_file.link import Link, Reference, read_references
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.config.settings import Settings
from advisorlint.readers.document import Document


class Surroundings(NamedTuple):
    """Where a search for references starts."""

    settings: Settings
    collection: Collection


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


def incoming_links(target: FileSummary, around: Surroundings) -> Iterator[IncomingLink]:
    """Yield the links that may lead to a file, each with the files around it that have that link."""
    formats = around.settings.catalogue.formats
    for format in formats.values():
        for link in format.links.values():
            target_format_id = link.format or format.id
            target_scopes = [formats[format_id].scope for format_id in (target_format_id, link.lender) if format_id]
            if formats[target.format].scope in target_scopes:
                candidates = around.collection.targets_of(link._replace(format=target_format_id))
                yield IncomingLink(link, _files_of_format(format.id, link, around), candidates)


def _files_of_format(format_id: str, link: Link, around: Surroundings) -> list[FileSummary]:
    """Look as far as the link itself does, but leave out the `peers` folders, which belong to someone else."""
    collection = around.collection.targets_of(link._replace(format=format_id, lender=None))
    peer_folders = [folder for folders in around.settings.peers.values() for folder in folders]

    def is_own(path: FilePath) -> bool:
        return path.is_within(collection.root) or not any(map(path.is_within, peer_folders))

    return [summary for summary in collection.summaries if summary.format == format_id and is_own(summary.path)]


def uses_of(target: FileSummary, around: Surroundings) -> Iterator[Use]:
    for link, referrers, candidates in incoming_links(target, around):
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
