"""Every format that a run knows."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations
from typing import Any

from advisorlint.base.diagnostics import CheckError, DataLocation, Diagnostic
from advisorlint.base.files import Folder, Workspace, display
from advisorlint.base.pointers import children
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.summary import FOLDER
from advisorlint.findings import refuse
from advisorlint.readers.document import Document, Notation
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.setup.formats import Format, Rule
from advisorlint.setup.manifest import BASE, MANIFEST, build

BARE = "schema"  # The format that a schema given on its own stands for.


class Catalogue:
    def __init__(self, formats: Iterable[Format]) -> None:
        self.formats = {format.id: format for format in formats}
        self._kept: dict[str, frozenset[str]] = {}

    @cached_property
    def by_precedence(self) -> list[Format]:
        """Among equals, the later one comes first, so a user's format wins over a bundled one."""
        usable = [format for format in reversed(self.formats.values()) if format.files]
        return sorted(usable, key=lambda format: (-format.priority, -format.depth))

    @property
    def names(self) -> list[str]:
        return sorted(format.id for format in self.by_precedence)

    def format(self, name: str) -> Format:
        if problem := self.name_problem(name):
            raise CheckError(f"there is no format {format_value(name)}: {problem}")
        return self.formats[name]

    def name_problem(self, name: str) -> str | None:
        if name in self.names:
            return None
        return did_you_mean(Names(self.names).nearest(name), f"the formats are {join_words(self.names, most=99)}")

    @cached_property
    def rules(self) -> list[Rule]:
        """Every rule, and every variant of one, in the order of declaration."""
        return list(dict.fromkeys(rule for format in self.formats.values() for rule in format.rules.values()))

    def vet_selector(self, selector: str) -> None:
        if problem := self.selector_problem(selector):
            raise CheckError(f"there is no rule {format_value(selector)}: {problem}")

    def selector_problem(self, selector: str) -> str | None:
        if any(rule.is_named(selector) for rule in self.rules):
            return None
        ids = [rule.id for rule in self.rules]
        short = next((id for id in ids if id.partition("/")[2] == selector), None)
        return did_you_mean(short or Names(ids).nearest(selector), "`advisorlint rules` lists them")

    def kept_fields(self, format: Format) -> frozenset[str]:
        """The pointers that collection checks will ask of a file in this format."""
        if format.id not in self._kept:
            family = [other for other in self.formats.values() if other.scope.family == format.scope.family]
            rules = [
                rule for one in family for rule in one.rules.values() if rule.check and rule.check.stage == "collection"
            ]
            links = [
                link
                for other in self.formats.values()
                for link in other.links.values()
                if self.formats[link.format or other.id].scope.family == format.scope.family
            ]
            rules += [rule for rule in self.rules if rule.options.get("link") in links]
            fields = {field for link in links for field in (link.field, *(step.field for step in link.to)) if field}
            self._kept[format.id] = frozenset(
                fields.union(*(_pointers(dict(rule.options)) for rule in rules)) - {FOLDER}
            )
        return self._kept[format.id]


def _pointers(options: Any) -> Iterator[str]:
    if isinstance(options, str) and options.startswith("/"):
        yield options
    for _, child in children(options):
        yield from _pointers(child)


@cache
def bundled() -> Catalogue:
    return Catalogue(_Loader({}, _manifests(BUNDLED), trusted=True).load())


def load(folders: Sequence[str] = (), schema: str | None = None) -> Catalogue:
    """The bundled formats, those in `folders`, and one for a bare schema. Raises `CheckError`."""
    if not folders and not schema:
        return bundled()
    manifests = [path for folder in folders for path in _manifests(folder)]
    formats = _Loader(bundled().formats, manifests, trusted=False).load()
    return Catalogue([*formats, *([_bare(schema)] if schema else [])])


def has_formats(folder: str) -> bool:
    return bool(_manifests(folder))


def _manifests(folder: str) -> list[str]:
    """A folder holds formats, or is one."""
    listing = Folder(Workspace(), folder)
    return listing.matching(MANIFEST) or listing.matching(f"*/{MANIFEST}")


def _bare(path: str) -> Format:
    from advisorlint.schema.verification import verify

    if not os.path.isfile(path):
        raise CheckError(f"there is no schema file {display(path)}")
    base, schema = bundled().formats[BASE], Schema(uri_of(path))
    verify(schema)
    return replace(
        base,
        id=BARE,
        schema=schema,
        convert_keys=False,
        files=("*.md", "*.yaml", "*.yml", "*.toml"),
        not_files=(
            "README.md",
            "CHANGELOG.md",
            "advisorlint.toml",
            "pyproject.toml",
            path.replace(os.sep, "/").lstrip("/"),
        ),
        priority=-1000,
        # The schema alone says which keys are welcome.
        rules={id: rule for id, rule in base.rules.items() if not (rule.check and rule.check.name == "unknown-key")},
    )


def _claim(format: Format) -> tuple[object, ...]:
    """All that decides which files a format gets."""
    return set(format.files), set(format.not_files), format.detect, format.priority, format.depth


class _Loader:
    def __init__(self, known: dict[str, Format], manifests: list[str], trusted: bool) -> None:
        self._formats = dict(known)
        self._trusted = trusted
        self._loading: list[Document] = []
        self._documents: dict[str, Document] = {}
        for path in dict.fromkeys(manifests):
            name, document = os.path.basename(os.path.dirname(path)), Workspace().open(path, Notation("toml"))
            if name in (*known, *self._documents, BARE):
                help_text = f"rename its folder; to add rules to that format, write extends = {format_value(name)}"
                refuse(document, [Diagnostic(f"there is already a format named {name}", help=help_text)])
            self._documents[name] = document

    def load(self) -> list[Format]:
        for name in self._documents:
            self._find(name)
        for earlier, later in () if self._trusted else combinations(self._documents, 2):
            if _claim(self._formats[earlier]) == _claim(self._formats[later]):
                message = f"{earlier} takes the same files, and a file has only one format"
                help_text = (
                    f"write extends = {format_value(earlier)} to apply both, or give one of them a higher priority"
                )
                refuse(self._documents[later], [Diagnostic(message, help=help_text)])
        return list(self._formats.values())

    def _find(self, name: str) -> Format:
        if name not in self._formats:
            document = self._documents[name]
            if document in self._loading:
                last = self._loading[-1]
                at = DataLocation(("extends" if last.data.get("extends") == name else "uses",))
                refuse(last, [Diagnostic(f"{name} builds on this format in turn", at, "break the circle")])
            self._loading.append(document)
            if not self._trusted:
                from advisorlint.setup.format_errors import vet

                vet(document, list({**self._formats, **self._documents}), self._find)
            self._formats[name] = build(os.path.dirname(document.source.path), document.data, self._find)
            self._loading.pop()
        return self._formats[name]
