"""The check that a file exists whose name is made of a reference and a hash."""

import json
import re
from collections.abc import Iterator

from advisorlint.base import limits
from advisorlint.base.diagnostics import DataLocation, Diagnostic, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.resolving import resolve_all
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import AnyLink, Field, Text
from advisorlint.checks.registry import check
from advisorlint.disk.files import Files

_LONGEST_HASH = 128
_SUFFIX = ".json"


def _files_named_after(name: str, targets: Collection, *, folder: str, **other_options: object) -> list[FilePath]:
    parent = targets.root.resolve(folder)
    pattern = re.compile(f"{re.escape(name)}-[0-9A-Fa-f]+{re.escape(_SUFFIX)}")
    return [parent.child(file_name) for file_name in targets.files.listing(parent) if pattern.fullmatch(file_name)]


@check("collection", files_named_after=_files_named_after)
def hashed_file(
    summary: FileSummary, collection: Collection, *, link: AnyLink, folder: Text, hash: Field
) -> Iterator[Diagnostic]:
    """A JSON file named `<target's name>-<hash>.json` must exist, where the hash is a prefix of a field's value.

    Options:
        link: The name of one of the format's `links`.
        folder: The file's folder, relative to the collection's root.
        hash: The field.
    """
    for _, (_, targets, _) in resolve_all(summary, collection, link):
        name = targets[0].name(link) if len(targets) == 1 else None
        if not name:
            continue
        parent = collection.targets_of(link).root.resolve(folder)
        listing = collection.files.listing(parent)
        for path, digest in summary.values[hash]:
            if path in summary.invalid_paths:
                continue
            candidates = (f"{name}-{prefix}{_SUFFIX}" for prefix in _hash_prefixes(digest))
            matches = [parent.child(candidate) for candidate in candidates if candidate in listing]
            if any(_holds_json(match, collection.files) for match in matches):
                continue
            key = collection.context(summary).document.name(path)
            if matches:
                message = f"{folder}/{matches[0].name}, the file for this {key}, is not JSON"
                yield Diagnostic(message, DataLocation(path), fingerprint_parts=["not JSON"])
            else:
                yield Diagnostic(f"{folder}/ has no {name}-<hash>{_SUFFIX} for this {key}", DataLocation(path))


def _holds_json(path: FilePath, files: Files) -> bool:
    """A file that is over the limit for reading is taken on trust."""
    try:
        content = files.read_bytes(path)
        if len(content) <= limits.FILE_BYTES:
            json.loads(content)
    except (ReadError, ValueError, RecursionError):
        return False
    return True


def _hash_prefixes(digest: str) -> Iterator[str]:
    for spelling in (digest.lower(), digest.upper()):
        for length in range(1, min(len(digest), _LONGEST_HASH) + 1):
            yield spelling[:length]
