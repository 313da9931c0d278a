"""Files that symbolic links give several paths. Each path is checked, and what they share is reported once."""

from collections import Counter
from collections.abc import Iterable, Iterator

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings, active_rules
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.formats.rule import Rule


class LinkedFiles:
    """One path of each file is its main one, on which the findings that it shares are reported."""

    def __init__(self, checked: list[CheckedFile], settings: Settings, files: Files) -> None:
        self._settings = settings
        self._files = files
        self._checked = {file.path: file for file in checked}
        by_real_path: dict[FilePath, list[CheckedFile]] = {}
        for file in checked:
            by_real_path.setdefault(files.real_path(file.path), []).append(file)
        groups = [sorted(group, key=self._rank) for group in by_real_path.values() if len(group) > 1]
        self._groups = {file.path: group for group in groups for file in group}

    @property
    def under_every_path(self) -> Iterable[CheckedFile]:
        return self._checked.values()

    def _rank(self, file: CheckedFile) -> tuple[int, bool]:
        return len(file.diagnostics), not self._is_installed(file)

    def _is_installed(self, file: CheckedFile) -> bool:
        format = self._settings.catalogue.formats.get(file.format)
        install_folders = (*format.installed_in, format.scope.under) if format else ()
        return any(name in install_folders for name in file.path.parent.last_names(2))

    def main_path(self, path: FilePath) -> FilePath:
        return self._groups[path][0].path if path in self._groups else path

    def without_shared(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        """Keep one of each diagnostic that several paths have: the most severe, and on the main path if it has it."""
        if not self._groups:
            return diagnostics
        kept = [diagnostic for diagnostic in diagnostics if diagnostic.owner not in self._groups]
        shared = [diagnostic for diagnostic in diagnostics if diagnostic.owner in self._groups]
        strongest_first = sorted(self._without_foreign_fixes(shared), key=self._strength)
        return kept + [first for first in self._first_of_each(strongest_first) if not self._passes_elsewhere(first)]

    def _without_foreign_fixes(self, diagnostics: list[Diagnostic]) -> Iterator[Diagnostic]:
        """What a link's format would fix may be right in the format that the file has where it really is."""
        own_fixes = {
            (self.main_path(diagnostic.owner), diagnostic.fix.edits)
            for diagnostic in diagnostics
            if diagnostic.fix and self._has_own_format(diagnostic.owner)
        }
        for diagnostic in diagnostics:
            is_own = diagnostic.fix and (self.main_path(diagnostic.owner), diagnostic.fix.edits) in own_fixes
            yield diagnostic if is_own else diagnostic._replace(fix=None)

    def _has_own_format(self, path: FilePath) -> bool:
        real_file = self._checked.get(self._files.real_path(path)) or self._groups[path][0]
        return self._checked[path].format == real_file.format

    def _strength(self, diagnostic: Diagnostic) -> tuple[bool, int, int]:
        paths = [file.path for file in self._groups[diagnostic.owner]]
        return not diagnostic.locked, SEVERITIES.index(diagnostic.severity), paths.index(diagnostic.owner)

    def _first_of_each(self, diagnostics: list[Diagnostic]) -> Iterator[Diagnostic]:
        """One path may have the same diagnostic several times, and then keeps them all."""
        counts: Counter[tuple[object, ...]] = Counter()
        kept_counts: Counter[tuple[object, ...]] = Counter()
        for diagnostic in diagnostics:
            region = diagnostic.region
            identity = (
                self._files.real_path(region.path),
                region.start,
                diagnostic.rule,
                *diagnostic.fingerprint_parts,
            )
            counts[diagnostic.owner, identity] += 1
            if counts[diagnostic.owner, identity] > kept_counts[identity]:
                kept_counts[identity] += 1
                yield diagnostic

    def _passes_elsewhere(self, diagnostic: Diagnostic) -> bool:
        file = self._checked[diagnostic.owner]
        format = self._settings.catalogue.formats.get(file.format)
        rule = format.rules.get(diagnostic.rule) if format else None
        if not (rule and rule.check and rule.check.needs_one_path):
            return False
        same_format = [other for other in self._groups[file.path] if other.format == file.format]
        installed = list(filter(self._is_installed, same_format))
        real = [other for other in same_format if other.path == self._files.real_path(other.path)]
        return any(self._passes(other, rule) for other in installed or real or same_format)

    def _passes(self, file: CheckedFile, rule: Rule) -> bool:
        format = self._settings.catalogue.formats[file.format]
        has_run = file.summary is not None and rule in active_rules(format, self._settings.options_for(file.path))
        return has_run and all(diagnostic.rule != rule.id for diagnostic in file.diagnostics)

    def to_list(self, diagnostics: list[Diagnostic]) -> list[CheckedFile]:
        """The files for a report: each main path, and any other path that has a diagnostic of its own."""
        owners = {diagnostic.owner for diagnostic in diagnostics}
        return [file for path, file in self._checked.items() if path in owners or self.main_path(path) == path]
