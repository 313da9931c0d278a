"""The check that a file exists whose name is made of a reference and a hash."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.resolving import resolve_all
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import AnyLink, Field, Text
from advisorlint.checks.registry import check

_LONGEST_HASH = 128


@check("collection")
def hashed_file(
    summary: FileSummary, collection: Collection, *, link: AnyLink, folder: Text, hash: Field, suffix: Text
) -> Iterator[Diagnostic]:
    """A file named `<target's name>-<hash><suffix>` must exist, where the hash is a prefix of a field's value.

    Options:
        link: The name of one of the format's `links`.
        folder: The file's folder, relative to the collection's root.
        hash: The field.
        suffix: The end of the file's name.
    """
    for _, (_, targets, _) in resolve_all(summary, collection, link):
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
