"""Schema files and the files that they refer to. Nothing is ever fetched."""

import os
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.base.source import Source
from advisorlint.disk.files import Files
from advisorlint.readers.document import Document, Notation, syntax_of
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.index import Reference, SchemaIndex

_PACKAGE = FilePath.absolute(__file__).parent.parent.parent
# A wheel has the schemas inside the package. In a checkout they lie at the top.
BUNDLED = _PACKAGE.resolve("schemas" if os.path.isdir(_PACKAGE.child("schemas")) else "../../schemas")
BUNDLED_FILES = Files()  # The package's own data does not change, so all runs share this.

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"


class SchemaFile(Record):
    document: Document
    index: SchemaIndex
    targets: dict[DataPath, str]  # The absolute URI of each reference, by the path of its keyword.
    resources: dict[str, Any]  # The schema and its parts that have an `$id`, with those URIs as their references.

    @property
    def contents(self) -> Any:
        return self.resources[self.index.uri]

    @property
    def refers_to_metaschema(self) -> bool:
        return any("://json-schema.org/" in target for target in self.targets.values())

    @property
    def is_bundled(self) -> bool:
        return self.document.source.path.is_within(BUNDLED)

    def declared(self, keyword: str) -> Any:
        return self.document.data.get(keyword) if isinstance(self.document.data, dict) else None


def uri_of(path: str) -> str:
    """A drive letter or a network share goes into the URI's path, so that `path_of` finds it again."""
    drive, rest = os.path.splitdrive(path)
    return f"file://{'/' if drive else ''}{drive.replace(os.sep, '/')}{quote(os.fsencode(rest.replace(os.sep, '/')))}"


def path_of(uri: str, files: Files) -> FilePath | None:
    """The file that a URI names. One that is not there may be bundled, as `../<format>/schema.json` is."""
    scheme, host, location, *_ = urlsplit(uri)
    if scheme != "file" or host:
        return None
    path = FilePath.absolute(unquote(location).removeprefix("/" if os.name == "nt" else ""))
    bundled_path = BUNDLED.resolve("/".join(path.last_names(2)))
    return next(filter(files.is_file, (path, bundled_path)), None)


def gather(uris: Iterable[str], files: Files) -> dict[str, SchemaFile]:
    """Read the schema files at these URIs and all that they refer to. A URI with no file is left out."""
    schema_files: dict[str, SchemaFile] = {}
    pending = list(uris)
    while pending:
        uri = _without_fragment(pending.pop())
        if uri in schema_files or not (path := path_of(uri, files)):
            continue
        schema_file = schema_files[uri] = _read_bundled(path) if path.is_within(BUNDLED) else _read(path, files)
        embedded = schema_file.resources.keys() - {schema_file.index.uri}
        pending += [target for target in schema_file.targets.values() if _without_fragment(target) not in embedded]
    return schema_files


@cache
def _read_bundled(path: FilePath) -> SchemaFile:
    return _read(path, BUNDLED_FILES)


def _read(path: FilePath, files: Files) -> SchemaFile:
    try:
        text = files.read(path).raw
    except ReadError as error:
        reject_if_invalid(Document(Source(path, ""), Notation("json"), error))
        raise
    document, index = _parse(path, text)
    return _link(document, index, tuple(_target(reference, index, files) for reference in index.references))


def _target(reference: Reference, index: SchemaIndex, files: Files) -> str:
    """Choose a reference's URI. An `$id` is never fetched, so a relative reference also finds a file on disk."""
    if reference.by_id == reference.by_location:
        return reference.by_id
    embedded = [identifier for path, identifier in index.identifiers.items() if path]
    if _without_fragment(reference.by_id) in embedded or not path_of(reference.by_location, files):
        return reference.by_id
    return reference.by_location


@lru_cache(maxsize=256)
def _parse(path: FilePath, text: str) -> tuple[Document, SchemaIndex]:
    document = Document(Source(path, text), Notation(syntax_of(path) or "json"))
    reject_if_invalid(document)
    return document, SchemaIndex(document.data, uri_of(path))


@lru_cache(maxsize=256)
def _link(document: Document, index: SchemaIndex, uris: tuple[str, ...]) -> SchemaFile:
    """Each file is one object while it is unchanged, so a part of it can be recognised in any schema that uses it."""
    targets = {reference.path: uri for reference, uri in zip(index.references, uris, strict=True)}
    return SchemaFile(document=document, index=index, targets=targets, resources=index.resources(targets))


def _without_fragment(uri: str) -> str:
    return uri.partition("#")[0]
