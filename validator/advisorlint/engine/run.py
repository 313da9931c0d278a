"""A whole run, from paths to a report."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from advisorlint.base import paths as globs
from advisorlint.base.diagnostics import CheckError, Diagnostic, Finding, Report, rated
from advisorlint.base.files import Workspace, display
from advisorlint.base.source import Source
from advisorlint.base.wording import join_words
from advisorlint.checks.summary import Peer
from advisorlint.engine import rules, suppressions, workers
from advisorlint.engine.baseline import Baseline
from advisorlint.engine.check_file import Inspection, Inspector
from advisorlint.engine.collections import Neighbours
from advisorlint.engine.detection import owner_of
from advisorlint.engine.discovery import Found, Walk
from advisorlint.findings import Label, locate
from advisorlint.readers.document import Document, Notation
from advisorlint.setup.settings import Settings, active_rules

Progress = Callable[[Iterator[Inspection | None], int], Iterable[Inspection | None]]


class NothingToCheckError(CheckError):
    """The paths are there, and hold no file of any format."""


class Linter:
    def __init__(self, settings: Settings, workspace: Workspace | None = None) -> None:
        self.settings = settings
        self.inspector = Inspector(settings, workspace or Workspace())
        self.neighbours = Neighbours(self.inspector)
        self.inspections: list[Inspection] = []  # Of the last run.
        self._baseline = Baseline.read(settings.baseline) if settings.baseline else None

    def lint(self, paths: Iterable[str], jobs: int = 1, progress: Progress = lambda work, _: work) -> Report:
        """Raises `CheckError` for a path that is missing, and when there is nothing to check."""
        absolute = [path if path in self.inspector.workspace.buffers else _from_here(path) for path in paths]
        walk = Walk(self.inspector.workspace, self._is_candidate)
        files = self._discover(absolute, walk)
        results = list(progress(workers.inspect_all(self.inspector, files, jobs), len(files)))
        self.inspections = self._once_each(filter(None, results))
        if not self.inspections and not walk.closed:
            where = join_words(map(display, absolute), "or") or "an empty list of paths"
            names = dict.fromkeys(glob for one in self.settings.catalogue.formats.values() for glob in one.files)
            help_text = f"formats take {join_words(names, most=30)}, and --as names the format of another file"
            excluded = " that is not excluded" * bool(self.settings.exclude)
            raise NothingToCheckError(f"no advisor file{excluded} was found at {where}; {help_text}")
        self.neighbours.admit((one.member, one.found.real) for one in self.inspections if one.member)
        findings = [finding for one in self.inspections for finding in self._conclude(one)]
        findings += map(_closed_folder, walk.closed)
        findings.sort(key=lambda one: (one.path, one.line, one.column, one.rule))
        skipped = (display(one.path) for one, result in zip(files, results, strict=True) if one.named and not result)
        checked = rated(((display(one.found.path), one.format) for one in self.inspections), findings)
        report = Report(files=checked, findings=tuple(findings), _skipped=tuple(skipped))
        return self._baseline.apply(report) if self._baseline else report

    def _discover(self, paths: list[str], walk: Walk) -> list[Found]:
        workspace = self.inspector.workspace
        files: dict[tuple[str, ...], Found] = {}
        for path in paths:
            if path not in workspace.buffers and not os.path.lexists(path):
                raise CheckError(f"there is no file or folder {display(path)}")
            is_folder = path not in workspace.buffers and os.path.isdir(path)
            found = list(walk.files(path)) if is_folder else []
            if not is_folder or self._is_candidate(path, False):
                forced = self.settings.choices(path).format
                path = (not forced and owner_of(path, self.settings.catalogue.by_precedence, workspace)) or path
                found.append(Found(path, os.path.realpath(path), named=True))
            for one in found:
                # Under another name, a file may have other findings. `_once_each` settles that.
                key = (one.real, *one.path.rsplit(os.sep, 3)[1:])
                first = files.get(key, one)
                files[key] = first._replace(named=first.named or one.named)
        return list(files.values())

    @cached_property
    def _may_have_format(self) -> Callable[[str], bool]:
        """One quick test, for the many files that are in no format."""
        everything = {glob for format in self.settings.catalogue.by_precedence for glob in format.files}
        return globs.ending(*everything, any_case=True)

    def _is_candidate(self, path: str, is_link: bool) -> bool:
        settings = self.settings
        if self._may_have_format(path):
            forced = settings.flags.format
            formats = [settings.catalogue.formats[forced]] if forced else settings.catalogue.by_precedence
            if any(format.takes(path) for format in formats):
                return True
        if settings.flags.format:
            return False
        if settings.overrides and settings.choices(path).format and not os.path.isdir(path):
            return True
        return is_link and self.inspector.lost_format(path) is not None

    def _conclude(self, inspection: Inspection) -> list[Finding]:
        findings = list(inspection.findings)
        if inspection.member and inspection.pending:
            format, peer = self.settings.catalogue.formats[inspection.format], Peer(inspection.member, self.neighbours)
            active = active_rules(format, self.settings.choices(peer.path), False)
            for rule in map(format.rules.__getitem__, inspection.pending):
                findings += rules.run(rule, active[rule], format, peer, lambda: peer.document)
        return suppressions.apply(findings, list(inspection.silencers))

    def _once_each(self, inspections: Iterable[Inspection]) -> list[Inspection]:
        """A file with several names is installed under the one that suits it."""

        def unfitness(one: Inspection) -> tuple[int, bool]:
            format = self.settings.catalogue.formats.get(one.format)
            homes = (*format.installed_in, format.scope.under) if format else ()
            return len(one.findings), not any(folder in homes for folder in one.found.path.split(os.sep)[-3:-1])

        names: dict[str, list[Inspection]] = {}
        for one in inspections:
            names.setdefault(one.found.real, []).append(one)
        return [min(several, key=unfitness) if several[1:] else several[0] for several in names.values()]


def _from_here(path: str) -> str:
    """The working folder may be spelt through a link, and patterns and baselines must still know its files."""
    here, absolute = os.getcwd(), Path(os.path.abspath(path))
    aliases = () if absolute.is_relative_to(here) else (absolute, *absolute.parents)
    alias = next((one for one in aliases if os.path.realpath(one) == here), None)
    return str(here / absolute.relative_to(alias) if alias else absolute)


def _closed_folder(path: str) -> Finding:
    diagnostic = Diagnostic("the folder cannot be listed, so nothing in it was checked", help="give it read permission")
    return locate(Document(Source(path, ""), Notation("markdown")), diagnostic, Label("unreadable"))
