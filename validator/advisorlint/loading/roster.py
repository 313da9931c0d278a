"""From a run to its advisors."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from advisorlint.base.diagnostics import Diagnostic, in_report_order
from advisorlint.base.paths import FilePath
from advisorlint.base.results import to_finding
from advisorlint.base.wording import format_count
from advisorlint.checks.cross_file.resolving import files_meant
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.contents import Contents
from advisorlint.engine.run import Run
from advisorlint.loading.advisor import Advisor, Link, LoadError, Section
from advisorlint.loading.choosing import choose_file
from advisorlint.loading.frozen import frozen


class Roster:
    """The files of a run that kept their contents. A file with several paths is here once for each of its formats."""

    def __init__(self, result: Run, settings: Settings, files: Files) -> None:
        self._result = result
        self._catalogue = settings.catalogue
        self._files = files
        self._by_real_path: dict[tuple[FilePath, str], CheckedFile] = {}
        for file in sorted(result.linked.under_every_path, key=self._is_other_path):
            self._by_real_path.setdefault((files.real_path(file.path), file.format), file)
        self._checked = sorted(self._by_real_path.values(), key=lambda file: file.path.display)

        rejections = [error for file in self._checked if file.contents for error in file.contents.rejections]
        self.reported = _with_rejections(result.diagnostics, rejections, result.repeated, files)
        self._diagnostics: dict[FilePath, list[Diagnostic]] = {}
        for diagnostic in self.reported + result.repeated:
            self._diagnostics.setdefault(files.real_path(diagnostic.owner), []).append(diagnostic)

    def _is_other_path(self, file: CheckedFile) -> bool:
        return self._result.linked.main_path(file.path) != file.path

    @cached_property
    def advisors(self) -> tuple[Advisor[Any], ...]:
        """Those that load, sorted by path."""
        return tuple(filter(None, map(self._advisor, self._checked)))

    @property
    def failed(self) -> list[FilePath]:
        """The files that have an error, and the folders that could not be listed."""
        return [path for path, diagnostics in self._diagnostics.items() if _has_error(diagnostics)]

    def all_advisors(self) -> tuple[Advisor[Any], ...]:
        """Raises `LoadError` if any file has an error."""
        if self.failed:
            findings = tuple(map(to_finding, self.reported))
            raise LoadError(f"{format_count(len(self.failed), 'file')} did not load", findings, self.advisors)
        return self.advisors

    def advisor_at(self, path: FilePath) -> Advisor[Any]:
        """The one advisor that a file or folder means. Raises `LoadError` if it has an error."""
        file = choose_file(path, self._checked, self._catalogue)
        if file and (advisor := self._advisor(file)):
            return advisor
        diagnostics = self._diagnostics_of(file) if file else self.reported
        shown_path = file.path if file else path
        raise LoadError(f"{shown_path.display} did not load", tuple(map(to_finding, diagnostics)))

    def _diagnostics_of(self, file: CheckedFile) -> list[Diagnostic]:
        """What counts against a file, under any of its paths."""
        return in_report_order(self._diagnostics.get(self._files.real_path(file.path), []))

    def _advisor(self, file: CheckedFile) -> Advisor[Any] | None:
        """None if the file has an error, or is misplaced and so was not checked."""
        contents = file.contents
        diagnostics = self._diagnostics_of(file)
        if contents is None or contents.json is None or file.summary is None or _has_error(diagnostics):
            return None
        return Advisor(
            format=file.format,
            path=file.path.display,
            data=frozen(json.loads(contents.json)),
            body=contents.body,
            sections=tuple(Section(**section._asdict()) for section in contents.sections),
            companions=tuple(path.display for path in contents.companions),
            links=tuple(self._links(file.summary, contents)),
            findings=tuple(map(to_finding, diagnostics)),
            _section_aliases=frozen(self._catalogue.formats[file.format].section_aliases),
        )

    def _links(self, summary: FileSummary, contents: Contents) -> Iterator[Link]:
        collections = self._result.collections
        for link in self._catalogue.formats[summary.format].links.values():
            for reference in summary.references.get(link.name, ()):
                targets = files_meant(reference, summary, collections.around(summary), link)
                yield Link(
                    name=link.name,
                    text=reference.text,
                    label=contents.labels.get((link.name, reference)),
                    targets=tuple(map(self._path_of, targets)),
                )

    def _path_of(self, target: FileSummary) -> str:
        """The path under which it loads, so that a program can look it up among the advisors."""
        loaded = self._by_real_path.get((self._files.real_path(target.path), target.format))
        return (loaded or target).path.display


def _has_error(diagnostics: list[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def _with_rejections(
    reported: list[Diagnostic], rejections: list[Diagnostic], repeated: list[Diagnostic], files: Files
) -> list[Diagnostic]:
    """Put back, as errors, the rejections that a setting, a comment or a baseline has hidden or made less severe."""
    if not rejections:
        return reported

    def identity(diagnostic: Diagnostic) -> tuple[object, ...]:
        return files.real_path(diagnostic.owner), diagnostic.region.start, diagnostic.rule, diagnostic.message

    errors = {identity(diagnostic) for diagnostic in reported + repeated if diagnostic.severity == "error"}
    hidden = {identity(rejection): rejection for rejection in rejections if identity(rejection) not in errors}
    kept = [diagnostic for diagnostic in reported if identity(diagnostic) not in hidden]
    return in_report_order(kept + list(hidden.values()))
