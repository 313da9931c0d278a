"""The settings of a run, and the rules that they choose for one file."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import CheckError, Level
from advisorlint.base.wording import format_value
from advisorlint.checks.registry import Stage
from advisorlint.findings import Label
from advisorlint.setup import catalogue
from advisorlint.setup.formats import Format, Rule
from advisorlint.setup.manifest import MANIFEST

NEEDS_A_PLACE: frozenset[Stage] = frozenset({"path", "folder", "collection"})
BEYOND_THE_SCHEMA: frozenset[Stage] = NEEDS_A_PLACE | {"document"}


class Choices(NamedTuple):
    """What a configuration, one of its overrides or the flags say. None is "nothing said"."""

    level: Level | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    severities: tuple[tuple[tuple[str, str], ...], ...] = ()  # A table of selectors for each layer.
    format: str | None = None
    skipped_stages: frozenset[Stage] = frozenset()

    def under(self, later: "Choices") -> "Choices":
        """A later `select` starts afresh. Without one, the ignores add up."""
        afresh = later.select is not None
        return Choices(
            later.level or self.level,
            later.select if afresh else self.select,
            later.ignore if afresh else self.ignore + later.ignore,
            self.severities + later.severities,
            later.format or self.format,
            later.skipped_stages | self.skipped_stages,
        )


class Paths:
    """Patterns as in .gitignore, from one folder. A bad one raises `ValueError`."""

    def __init__(self, root: str, patterns: list[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._prefix = os.path.join(root, "")
        self._patterns = patterns
        try:
            self._spec = GitIgnoreSpec.from_lines(patterns)
        except re.error as error:
            raise ValueError(patterns) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Paths, (self._prefix, self._patterns)

    def verdict(self, path: str) -> bool | None:
        """None when no pattern speaks of it. A folder's path ends in a separator."""
        return self._spec.check_file(path[len(self._prefix) :]).include if path.startswith(self._prefix) else None

    def name_file(self, path: str) -> bool:
        """Whether a pattern picks this file by its name, and not just as part of a folder."""
        ends = (pattern.rpartition("/")[2] for pattern in self._patterns)
        return any(end.strip("*") and fnmatchcase(os.path.basename(path), end) for end in ends)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Paths are absolute."""

    file: str | None = None
    configured: Choices = Choices()  # noqa: RUF009  Immutable.
    overrides: tuple[tuple[Paths, Choices], ...] = ()
    flags: Choices = Choices()  # noqa: RUF009
    exclude: Paths | None = None
    exclude_named: bool = False
    format_folders: tuple[str, ...] = ()
    bare_schema: str | None = None
    peers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    baseline: str | None = None
    fail_on: str = "warning"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "catalogue"}

    @cached_property
    def catalogue(self) -> catalogue.Catalogue:
        return catalogue.load(self.format_folders, self.bare_schema)

    def vet_flags(self) -> None:
        """Raises `CheckError` for a rule, a format or a level that does not exist."""
        if self.flags.level not in (None, "standard", "strict"):
            raise CheckError(f"there is no level {format_value(self.flags.level)}: the levels are standard and strict")
        if self.flags.format:
            self.catalogue.format(self.flags.format)
        for selector in (*(self.flags.select or ()), *self.flags.ignore):
            self.catalogue.vet_selector(selector)

    def sources(self) -> list[str]:
        """The files and folders whose change makes these settings stale."""
        own = [format for format in self.catalogue.formats.values() if format.id not in catalogue.bundled().formats]
        schemas = [file.document.source.path for format in own for file in format.schema.files.values()]
        manifests = [path for format in own for path in (format.folder, os.path.join(format.folder, MANIFEST))]
        return [*filter(None, (self.file, self.baseline)), *self.format_folders, *manifests, *schemas]

    def rules_left_out_by_flags(self) -> set[str]:
        flags = self.flags._replace(level="strict")
        running = {rule.id for format in self.catalogue.formats.values() for rule in active_rules(format, flags)}
        return {rule.id for rule in self.catalogue.rules} - running

    def excludes(self, path: str) -> bool:
        return self.exclude is not None and bool(self.exclude.verdict(path))

    def choices(self, path: str, flags: bool = True) -> Choices:
        choices = self.configured
        for paths, override in self.overrides:
            if paths.verdict(path):
                # A format for a folder means the files of that format in it, not its READMEs too.
                fits = override.format and (paths.name_file(path) or self.catalogue.format(override.format).takes(path))
                choices = choices.under(override if fits else override._replace(format=None))
        return choices.under(self.flags) if flags else choices


@lru_cache(maxsize=256)
def active_rules(format: Format, choices: Choices, unreadable: bool = False) -> dict[Rule, Label]:
    """A file that gives no data fails whatever is selected: passing it would claim that it was checked."""
    labels = {}
    for rule in format.rules.values():
        stage = rule.check.stage if rule.check else "document"
        severity = rule.severity[choices.level or "standard"]
        fatal = unreadable and stage == "reading" and severity == "error"
        if not rule.locked:
            if choices.select is not None and not fatal and not any(map(rule.is_named, choices.select)):
                continue
            if any(map(rule.is_named, choices.ignore)) or stage in choices.skipped_stages:
                continue
            if severity == "off" and any(map(rule.is_exactly, choices.select or ())):
                severity = rule.severity["strict"]
            for table in choices.severities:  # Within one, a rule's own name wins over its prefix.
                said = [(rule.is_exactly(name), one) for name, one in table if rule.is_named(name)]
                severity = max(said, default=(False, severity))[1]
        if severity != "off":
            labels[rule] = Label(rule.id, severity, rule.code, rule.locked, format.private)  # type: ignore[arg-type]
    return labels
