"""Schema files and the files that they refer to. Nothing is ever fetched."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from advisorlint.base.files import Workspace
from advisorlint.base.pointers import DataPath, children
from advisorlint.findings import refuse
from advisorlint.readers.document import Document, Notation, syntax_of

_PACKAGE = Path(__file__).parent.parent
# A wheel has the schemas inside the package. In a checkout they lie at the top.
BUNDLED = str(_PACKAGE / "schemas" if (_PACKAGE / "schemas").is_dir() else _PACKAGE.parent.parent / "schemas")

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"
NAMED_SCHEMAS = {"properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas"}
LITERALS = {"const", "enum", "default", "examples"}


class SchemaFile(NamedTuple):
    document: Document
    contents: Any  # Without `$schema` and `$id`: one dialect holds for a whole schema, and paths go by the disk.
    references: list[tuple[DataPath, str]]

    @property
    def is_bundled(self) -> bool:
        return self.document.source.path.startswith(BUNDLED + os.sep)

    def declared(self, keyword: str) -> Any:
        return self.document.data.get(keyword) if isinstance(self.document.data, dict) else None


def uri_of(path: str) -> str:
    return Path(path).as_uri()


def path_of(uri: str) -> str | None:
    """The file that a URI names. One that is not there may be bundled, as `../<format>/schema.json` is."""
    scheme, host, location, *_ = urlsplit(uri)
    if scheme != "file" or host:
        return None
    path = os.path.abspath(unquote(location).removeprefix("/" if os.name == "nt" else ""))
    bundled = os.path.join(BUNDLED, *path.split(os.sep)[-2:])
    return next((one for one in (path, bundled) if os.path.isfile(one)), None)


def gather(uris: Iterable[str]) -> dict[str, SchemaFile]:
    """The files at these URIs and all that they lead to. A URI with no file is left out."""
    files: dict[str, SchemaFile] = {}
    waiting = list(uris)
    while waiting:
        uri = urldefrag(waiting.pop()).url
        if uri not in files and (path := path_of(uri)):
            files[uri] = _read(path, os.stat(path).st_mtime_ns)
            waiting += {urljoin(uri, target) for _, target in files[uri].references if not target.startswith("#")}
    return files


@lru_cache(maxsize=256)
def _read(path: str, version: int) -> SchemaFile:
    """Each file is one object while it is unchanged, so a part of it can be recognised in any schema that uses it."""
    document = Workspace().open(path, Notation(syntax_of(path) or "json"))
    refuse(document)
    contents = document.data
    if isinstance(contents, dict):
        contents = {keyword: value for keyword, value in contents.items() if keyword not in ("$schema", "$id")}
    return SchemaFile(document, contents, list(_references(contents, (), "")))


def _references(node: Any, path: DataPath, base: str, named: bool = False) -> Iterator[tuple[DataPath, str]]:
    if isinstance(node, dict) and not named and isinstance(node.get("$id"), str):
        base = _join(base, node["$id"])
    for key, child in children(node):
        if key in ("$ref", "$dynamicRef") and isinstance(child, str):
            yield (*path, key), _join(base, child)
        elif isinstance(child, dict | list) and (named or key not in LITERALS):
            yield from _references(child, (*path, key), base, not named and key in NAMED_SCHEMAS)


def _join(base: str, target: str) -> str:
    try:
        urlsplit(target)
        return urljoin(base, target)
    except ValueError:  # It is reported with the other references that lead nowhere.
        return "unparsable:"
