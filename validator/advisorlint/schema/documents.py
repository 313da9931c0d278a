"""Schema files and the files that they refer to. Nothing is ever fetched."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, children
from advisorlint.base.source import Source
from advisorlint.readers.document import Document, Notation, syntax_of
from advisorlint.readers.rejection import reject_if_invalid

_PACKAGE = FilePath.absolute(__file__).parent.parent
# A wheel has the schemas inside the package. In a checkout they lie at the top.
BUNDLED = _PACKAGE.resolve("schemas" if os.path.isdir(_PACKAGE.child("schemas")) else "../../schemas")
BUNDLED_FILES = Files()  # The package's own data does not change, so all runs share this.

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"
NAMED_SCHEMAS = {"properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas"}
LITERALS = {"const", "enum", "default", "examples"}


class SchemaFile(NamedTuple):
    document: Document
    contents: Any  # Without `$schema` and `$id`: one dialect applies to a whole schema, and paths go by the disk.
    references: list[tuple[DataPath, str]]

    @property
    def is_bundled(self) -> bool:
        return self.document.source.path.is_within(BUNDLED)

    def declared(self, keyword: str) -> Any:
        return self.document.data.get(keyword) if isinstance(self.document.data, dict) else None


def uri_of(path: str) -> str:
    return Path(path).as_uri()


def path_of(uri: str, files: Files) -> FilePath | None:
    """The file that a URI names. One that is not there may be bundled, as `../<format>/schema.json` is."""
    scheme, host, location, *_ = urlsplit(uri)
    if scheme != "file" or host:
        return None
    path = FilePath.absolute(unquote(location).removeprefix("/" if os.name == "nt" else ""))
    bundled_path = BUNDLED.resolve("/".join(path.last_names(2)))
    return next(filter(files.is_file, (path, bundled_path)), None)


def gather(uris: Iterable[str], files: Files) -> dict[str, SchemaFile]:
    """The schema files at these URIs and all that they refer to. A URI with no file is left out."""
    schema_files: dict[str, SchemaFile] = {}
    waiting = list(uris)
    while waiting:
        uri = urldefrag(waiting.pop()).url
        if uri not in schema_files and (path := path_of(uri, files)):
            schema_file = _read_bundled(path) if path.is_within(BUNDLED) else _read(path, files)
            schema_files[uri] = schema_file
            waiting += {urljoin(uri, target) for _, target in schema_file.references if not target.startswith("#")}
    return schema_files


@cache
def _read_bundled(path: FilePath) -> SchemaFile:
    return _read(path, BUNDLED_FILES)


def _read(path: FilePath, files: Files) -> SchemaFile:
    try:
        return _parse(path, files.read(path).raw)
    except ReadError as error:
        reject_if_invalid(Document(Source(path, ""), Notation("json"), error))
        raise


@lru_cache(maxsize=256)
def _parse(path: FilePath, text: str) -> SchemaFile:
    """Each file is one object while it is unchanged, so a part of it can be recognised in any schema that uses it."""
    document = Document(Source(path, text), Notation(syntax_of(path) or "json"))
    reject_if_invalid(document)
    contents = document.data
    if isinstance(contents, dict):
        contents = {keyword: value for keyword, value in contents.items() if keyword not in ("$schema", "$id")}
    return SchemaFile(document, contents, list(_references(contents, (), "", is_map_of_schemas=False)))


def _references(node: Any, path: DataPath, base: str, *, is_map_of_schemas: bool) -> Iterator[tuple[DataPath, str]]:
    if isinstance(node, dict) and not is_map_of_schemas and isinstance(node.get("$id"), str):
        base = _join(base, node["$id"])
    for key, child in children(node):
        if key in ("$ref", "$dynamicRef") and isinstance(child, str):
            yield (*path, key), _join(base, child)
        elif isinstance(child, dict | list) and (is_map_of_schemas or key not in LITERALS):
            holds_schemas = not is_map_of_schemas and key in NAMED_SCHEMAS
            yield from _references(child, (*path, key), base, is_map_of_schemas=holds_schemas)


def _join(base: str, target: str) -> str:
    try:
        urlsplit(target)
        return urljoin(base, target)
    except ValueError:  # It is reported with the other references that lead nowhere.
        return "unparsable:"
