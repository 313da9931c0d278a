"""A format, with all that its manifest says."""

import json
import posixpath
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Level
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.folder.written_paths import Entries
from advisorlint.checks.options import SeparatePart
from advisorlint.disk.files import Files
from advisorlint.disk.globs import Glob, cached_glob
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document, Notation, Syntax, syntax_of
from advisorlint.readers.lines import LineGrammar
from advisorlint.schema.schema import Schema


class Guard(Record):
    """A locked rule's `guard`: which files the rule is about, and the fields that it needs."""

    key: str
    value: str
    fields: list[str]
    detect: list[Mapping[str, Any]] = []


class Scope(NamedTuple):
    """Which files are checked against each other: a manifest's `collection`."""

    family: str  # The format that declared it. Those that extend that format share its collections.
    members: str
    under: str | None = None

    def root(self, path: FilePath) -> FilePath:
        """The root of the collection that a file belongs to."""
        if self.under:
            for folder in path.parents:
                if folder.name == self.under:
                    return folder
        for _ in self.members.split("/"):
            path = path.parent
        return path


class Misplacement(Record):
    """One `[[misplaced]]` table of a manifest."""

    format_id: str  # The format that declared it.
    files: Glob
    not_files: Glob
    detect: tuple[Mapping[str, Any], ...]
    belongs_at: str


class Listing(Record):
    """One `[[lists]]` table of a manifest."""

    field: str | None
    entries: Entries | None
    files: tuple[str, ...]
    format: str | None


class Format(Record):
    """Its fields are the keys of a manifest, with all that `extends` brings."""

    id: str = ""
    folder: FilePath = FilePath("")
    parent: "Format | None" = None  # The format that it extends.
    title: str = ""
    standard: str = ""
    schema: Schema = Schema()
    syntax: Syntax | None = None
    line: LineGrammar = LineGrammar("", "")
    several_documents: bool = True
    frontmatter_list: bool = False
    convert_keys: bool = True
    free_form: tuple[str, ...] = ()
    open_top_level: bool = False
    files: tuple[str, ...] = ()
    not_files: tuple[str, ...] = ()
    any_case: bool = False
    installed_in: tuple[str, ...] = ()
    detect: tuple[Mapping[str, Any], ...] = ()
    looks_like: tuple[Mapping[str, Any], ...] = ()
    misplaced: tuple[Misplacement, ...] = ()
    lists: tuple[Listing, ...] = ()
    priority: int = 0
    fallback: bool = False
    default_for_json: bool = False
    companions: tuple[str, ...] = ()
    section_aliases: Mapping[str, list[str]] = {}
    protected: tuple[str, ...] = ()
    permissions: Mapping[str, str] = {}
    private: bool = False
    collection: Scope | None = None
    links: Mapping[str, Link] = {}
    locks: Mapping[str, Guard | None] = {}  # The ids of its locked checks. Known without building its rules.
    build_rules: Callable[[], Mapping[str, Rule]] = dict

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """Built on first use, so that a format costs almost nothing in a run without its files."""
        return self.build_rules()

    @cached_property
    def clauses(self) -> list[Rule]:
        """Those of all its rules. Each has at most one check."""
        return [clause for rule in self.rules.values() for clause in rule.clauses]

    @cached_property
    def lineage(self) -> list["Format"]:
        """This format and those that it extends, the nearest first."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def depth(self) -> int:
        return len(self.lineage)

    def matches_path(self, path: str) -> bool:
        """Whether its files may have this path."""
        return self._file_glob.matches(path) and not self._excluded_glob.matches(path)

    def matches_extension(self, path: str) -> bool:
        """Whether its files may have this path, if they may have any name and lie anywhere."""
        return path.endswith(self.extensions) and not self._excluded_glob.matches(path)

    @cached_property
    def extensions(self) -> tuple[str, ...]:
        endings = (posixpath.splitext(pattern)[1] for pattern in self.files)
        return tuple(ending for ending in dict.fromkeys(endings) if ending[1:].isalnum())

    def takes_folder_for_file(self, path: str) -> bool:
        """Whether a folder has a name that is meant for a file. A glob that ends in a wildcard means no name."""
        patterns = [pattern for pattern in self.files if not pattern.endswith("*")]
        return self.matches_path(path) and cached_glob(*patterns, any_case=self.any_case).matches(path)

    @cached_property
    def _file_glob(self) -> Glob:
        return Glob(*self.files, any_case=self.any_case)

    @cached_property
    def _excluded_glob(self) -> Glob:
        return Glob(*self.not_files, any_case=True)

    def notation(self, path: str) -> Notation:
        if self.syntax:
            return self._notation
        return self._notation._replace(syntax=syntax_of(path) or "yaml")

    @cached_property
    def _notation(self) -> Notation:
        return Notation(
            syntax=self.syntax or "yaml",
            convert_keys=self.convert_keys,
            free_form=frozenset(self.free_form),
            line=self.line,
            schema_lists=self._schema_lists,
            several_documents=self.several_documents,
            frontmatter_list=self.frontmatter_list,
            is_for_hosts=True,
        )

    def _schema_lists(self, parent: DataPath, key: str) -> bool:
        return key in self.schema.shape.at(parent).keys

    def context(self, document: Document, files: Files, level: Level) -> FileContext:
        """What checks get for a file in this format."""
        return FileContext(
            document,
            files,
            level,
            schema=self.schema,
            schema_parts=self._schema_parts,
            open_top_level=self.open_top_level,
            companion_globs=self.companions,
            section_aliases=self.section_aliases,
        )

    @cached_property
    def _schema_parts(self) -> list[Schema]:
        """The parts of the schema that have a rule of their own. One that lies inside another comes first."""
        return sorted(self.option_values(SeparatePart), key=lambda part: len(part.uris[0]), reverse=True)

    def option_values(self, option_type: object) -> list[Any]:
        """What its rules give to the options of one of the types in `checks/options.py`."""
        return [value for clause in self.clauses for value in clause.option_values(option_type)]

    @cached_property
    def scope(self) -> Scope:
        """Without a `collection`, it is the files of this format in one folder."""
        return self.collection or Scope(self.id, "*")

    def runtime_data(self, document: Document, *, drop_unknown_keys: bool, fill_defaults: bool) -> Any:
        """A valid file's data as a program would have it. For a file of records, it is a list."""
        from advisorlint.schema.runtime_data import with_defaults, without_unknown_keys

        shape = self.schema.shape
        records = [record for _, record in document.records()]
        if drop_unknown_keys:
            records = [without_unknown_keys(record, shape, keep_own=self.open_top_level) for record in records]
        if fill_defaults:
            records = [with_defaults(record, shape) for record in records]
        return records if document.has_records else records[0]

    def exported(self, *, for_editors: bool) -> str:
        """Its schema as one self-contained JSON text."""
        from advisorlint.schema import export

        if for_editors:
            schema = export.for_editors(self.schema, self.notation(""), open_top_level=self.open_top_level)
        else:
            schema = export.for_programs(self.schema)
        return json.dumps(schema, indent=2, ensure_ascii=False, default=str) + "\n"
