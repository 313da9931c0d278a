"""The settings of a run, and the rules that they turn on for one file."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from advisorlint.base.diagnostics import Level, Severity
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.wording import format_value
from advisorlint.checks.registry import Stage
from advisorlint.disk.path_patterns import PathPatterns
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule

STAGES_THAT_NEED_A_PATH: frozenset[Stage] = frozenset({"path", "folder", "collection"})
STAGES_AFTER_THE_SCHEMA: frozenset[Stage] = STAGES_THAT_NEED_A_PATH | {"document"}

UNCHECKED = "unchecked"  # The rule that says when another could not run.

SeverityTable = tuple[tuple[str, str], ...]  # Pairs of a selector and a severity.


class Options(NamedTuple):
    """What a configuration, one of its overrides or the flags set. None means that the option is not set."""

    level: Level | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    severity_tables: tuple[SeverityTable, ...] = ()  # A later table wins.
    format: str | None = None  # Only the flags set it.
    skipped_stages: frozenset[Stage] = frozenset()

    def overridden_by(self, later: "Options") -> "Options":
        """A later `select` starts afresh. Without one, the ignores add up."""
        starts_afresh = later.select is not None
        return Options(
            level=later.level or self.level,
            select=later.select if starts_afresh else self.select,
            ignore=later.ignore if starts_afresh else self.ignore + later.ignore,
            severity_tables=self.severity_tables + later.severity_tables,
            format=later.format or self.format,
            skipped_stages=later.skipped_stages | self.skipped_stages,
        )


NO_RULES = Options(select=())  # Locked rules run even when nothing is selected.


class Override(Record):
    paths: PathPatterns
    options: Options
    format: str | None = None  # Which of its files get this depends on the others. See `chosen_formats.py`.


class Settings(Record):
    catalogue: Catalogue
    config_file: FilePath | None = None
    configured: Options = Options()
    overrides: tuple[Override, ...] = ()
    flags: Options = Options()
    exclude: PathPatterns | None = None
    exclude_named: bool = False  # Whether `exclude` also applies to a file that is asked for by name.
    peers: Mapping[str, tuple[FilePath, ...]] = {}
    baseline: FilePath | None = None
    fail_on: str = "warning"
    use_gitignore: bool = True
    allow_empty: bool = False  # Whether finding no file to check is a pass.
    keeps_contents: bool = False  # Whether each checked file keeps its data and sections.
    piped_path: FilePath | None = None  # Where text from standard input belongs. Only that text can be fixed.

    def validate_flags(self) -> None:
        """Raises `CheckError` for a rule, a format or a level that does not exist."""
        flags = self.flags
        if flags.level not in (None, "standard", "strict"):
            raise CheckError(f"there is no level {format_value(flags.level)}: the levels are standard and strict")
        if flags.format:
            self.catalogue.format(flags.format)
        for selector in (*(flags.select or ()), *flags.ignore):
            self.catalogue.validate_selector(selector)

    def excludes(self, path: FilePath) -> bool:
        return self.exclude is not None and self.exclude.matches(path)

    def options_for(self, path: FilePath) -> Options:
        if not self.overrides:
            return self._options_without_overrides
        options = self.configured
        for override in self.overrides:
            if override.paths.matches(path):
                options = options.overridden_by(override.options)
        return options.overridden_by(self.flags)

    @cached_property
    def _options_without_overrides(self) -> Options:
        return self.configured.overridden_by(self.flags)


@lru_cache(maxsize=256)
def active_rules(format: Format, options: Options, *, unreadable: bool = False) -> dict[Rule, Severity]:
    """The clauses of the rules that run on a file, each with its severity."""
    severities = {rule: _severity(rule, options, unreadable=unreadable) for rule in format.clauses}
    return {rule: cast(Severity, severity) for rule, severity in severities.items() if severity != "off"}


def _severity(rule: Rule, options: Options, *, unreadable: bool) -> str:
    severity = rule.severity[options.level or "standard"]
    if rule.locked:
        return severity
    stage = rule.check.stage if rule.check else "document"
    # A file that gives no data fails whatever is selected: passing it would claim that it was checked.
    is_fatal = unreadable and stage == "reading" and severity == "error"
    is_always_selected = is_fatal or rule.id == UNCHECKED
    is_selected = options.select is None or is_always_selected or any(map(rule.is_selected_by, options.select))
    if not is_selected or any(map(rule.is_selected_by, options.ignore)) or stage in options.skipped_stages:
        return "off"
    if severity == "off" and any(map(rule.has_id_or_code, options.select or ())):
        severity = rule.severity["strict"]
    for table in options.severity_tables:
        severity = _severity_in(table, rule) or severity
    return severity


def _severity_in(table: SeverityTable, rule: Rule) -> str | None:
    """A rule's own id or code wins over its prefix."""
    matches = [(rule.has_id_or_code(selector), value) for selector, value in table if rule.is_selected_by(selector)]
    return max(matches)[1] if matches else None
