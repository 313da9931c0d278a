"""Every format that a run knows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.cross_file.link import FOLDER, Link
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import AnyLink, Field
from advisorlint.disk.files import Files
from advisorlint.disk.glob_index import GlobIndex
from advisorlint.formats.bundled import load_bundled_formats
from advisorlint.formats.format import Format, Misplacement, Scope
from advisorlint.formats.manifest import BARE, BASE, MANIFEST
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document
from advisorlint.schema.loading.files import uri_of
from advisorlint.schema.schema import Schema

if TYPE_CHECKING:
    from advisorlint.formats.extra_values import ExtraValues


class Catalogue:
    def __init__(self, formats: Iterable[Format], recipe: tuple[Any, ...]) -> None:
        self.formats = {format.id: format for format in formats}
        self._recipe = recipe  # A function and its arguments, which make this catalogue again.
        self._summary_fields: dict[str, frozenset[str]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled schemas cannot be sent to a worker process, so it loads the formats again."""
        return self._recipe

    def with_extra_values(self, extra_values: "ExtraValues") -> "Catalogue":
        if not extra_values:
            return self
        from advisorlint.formats.extra_values import with_extra_values

        formats = [with_extra_values(format, extra_values) for format in self.formats.values()]
        return Catalogue(formats, (Catalogue.with_extra_values, (self, extra_values)))

    @cached_property
    def by_precedence(self) -> list[Format]:
        """Among equals, the later one comes first, so a user's format wins over a bundled one."""
        usable = [format for format in reversed(self.formats.values()) if format.files]
        return sorted(usable, key=lambda format: (format.fallback, -format.priority, -format.depth))

    @cached_property
    def with_locks(self) -> list[Format]:
        """The formats that have a locked check, by precedence."""
        return [format for format in self.by_precedence if format.locks]

    @cached_property
    def with_lists(self) -> list[Format]:
        """The formats whose files list other files."""
        return [format for format in self.by_precedence if format.lists]

    @cached_property
    def listed_formats(self) -> set[str]:
        """The formats that a file can get by being listed."""
        return {listing.format for format in self.with_lists for listing in format.lists if listing.format}

    @cached_property
    def listed_extensions(self) -> tuple[str, ...]:
        return tuple({extension for name in self.listed_formats for extension in self.formats[name].extensions})

    @cached_property
    def formats_by_path(self) -> GlobIndex[Format]:
        """By precedence."""
        return GlobIndex((format, format.files) for format in self.by_precedence)

    @cached_property
    def misplacements_by_path(self) -> GlobIndex[Misplacement]:
        """Those of every format, each once."""
        entries = [entry for format in self.by_precedence for entry in format.misplaced if entry.format_id == format.id]
        return GlobIndex((entry, entry.files.patterns) for entry in entries)

    @property
    def names(self) -> list[str]:
        return sorted(format.id for format in self.by_precedence)

    def format(self, name: str) -> Format:
        """Raises `CheckError` if there is none of this name."""
        if help_text := self.unknown_format_help(name):
            raise CheckError(f"there is no format {format_value(name)}: {help_text}")
        return self.formats[name]

    def unknown_format_help(self, name: str) -> str | None:
        """None if there is such a format."""
        if name in self.names:
            return None
        return did_you_mean(Names(self.names).nearest(name), f"the formats are {join_words(self.names, most=99)}")

    @cached_property
    def rules(self) -> list[Rule]:
        """Every rule, and every variant of one, in the order of declaration."""
        return list(dict.fromkeys(rule for format in self.formats.values() for rule in format.rules.values()))

    def validate_selector(self, selector: str) -> None:
        """Raises `CheckError` if it selects no rule."""
        if help_text := self.unknown_rule_help(selector):
            raise CheckError(f"there is no rule {format_value(selector)}: {help_text}")

    def unknown_rule_help(self, selector: str) -> str | None:
        """None if the selector selects a rule."""
        if any(rule.is_selected_by(selector) for rule in self.rules):
            return None
        rule_ids = [rule.id for rule in self.rules]
        with_prefix = next((rule_id for rule_id in rule_ids if rule_id.partition("/")[2] == selector), None)
        return did_you_mean(with_prefix or Names(rule_ids).nearest(selector), "`advisorlint rules` lists them")

    def summarise(self, document: Document, format: Format) -> FileSummary:
        return FileSummary(document, format.id, format.schema.shape, self._summary_fields_of(format))

    def _summary_fields_of(self, format: Format) -> frozenset[str]:
        """The pointers that cross-file checks will ask of a file in this format."""
        family = format.scope.family
        if family not in self._summary_fields:
            links = self._links_to(family)
            fields = {link.field for link in links if link.field}
            fields |= {lookup.field for link in links for lookup in link.to}
            for rule in self._cross_file_rules(family, links):
                fields.update(rule.option_values(Field))
            self._summary_fields[family] = frozenset(fields - {FOLDER})
        return self._summary_fields[family]

    def formats_in(self, scope: Scope) -> list[Format]:
        return [format for format in self.by_precedence if format.scope == scope]

    def _links_to(self, family: str) -> list[Link]:
        return [
            link
            for format in self.formats.values()
            for link in format.links.values()
            if family in (self.formats[name].scope.family for name in (link.format or format.id, link.lender) if name)
        ]

    def _cross_file_rules(self, family: str, links: list[Link]) -> Iterator[Rule]:
        for format in self.formats.values():
            if format.scope.family != family and not any(link in links for link in format.links.values()):
                continue  # Its rules need not be built.
            for rule in format.clauses:
                is_own = format.scope.family == family and rule.check and rule.check.stage == "collection"
                if is_own or any(link in links for link in rule.option_values(AnyLink)):
                    yield rule


@cache
def bundled() -> Catalogue:
    return Catalogue(load_bundled_formats(), (bundled, ()))


def load_catalogue(files: Files, folders: Sequence[FilePath] = (), bare_schema: FilePath | None = None) -> Catalogue:
    """The bundled formats, those in `folders`, and one for a bare schema. Raises `CheckError`."""
    if not folders and not bare_schema:
        return bundled()
    manifests = [path for folder in folders for path in find_manifests(folder, files)]
    from advisorlint.formats.manifest_loader import ManifestLoader

    formats = ManifestLoader(bundled().formats, manifests, files).load()
    if bare_schema:
        formats.append(_bare_format(bare_schema, files))
    return Catalogue(formats, (load_catalogue, (files, folders, bare_schema)))


def find_manifests(folder: FilePath, files: Files) -> list[FilePath]:
    """A folder holds formats, or is one."""
    return files.find(folder, MANIFEST) or files.find(folder, f"*/{MANIFEST}")


def _bare_format(path: FilePath, files: Files) -> Format:
    from advisorlint.schema.verification import verify

    if not files.is_file(path):
        raise CheckError(f"there is no schema file {path.display}")
    schema = Schema(uri_of(path), read_from=files)
    verify(schema)
    base = bundled().formats[BASE]
    # The schema alone says which keys are allowed.
    rules = {rule.id: rule for rule in base.rules.values() if rule.id != "unknown-key"}
    own_path = path.replace("\\", "/").lstrip("/")
    return base.replace(
        id=BARE,
        schema=schema,
        convert_keys=False,
        files=("*.md", "*.yaml", "*.yml", "*.toml"),
        not_files=("README.md", "CHANGELOG.md", "advisorlint.toml", "pyproject.toml", own_path),
        priority=-1000,
        build_rules=lambda: rules,
    )
