"""The engine over an editor's buffers. It knows nothing of the protocol."""

import os
from collections.abc import Callable

from advisorlint.config import loading
from advisorlint.config.settings import BEYOND_THE_SCHEMA, Choices
from advisorlint.diagnostics import CheckError, Finding
from advisorlint.engine.linter import Linter, NothingToCheckError
from advisorlint.workspace import Recorder, display


class Session:
    """One linter for each configuration, which keeps what it knows of peers from one edit to the next."""

    def __init__(self, complain: Callable[[CheckError], None]) -> None:
        self.workspace = Recorder()
        self._complain = complain
        self.configure(schema_only=False)

    def configure(self, schema_only: bool) -> None:
        self._schema_only = schema_only
        self._setup = Recorder()
        self._files: dict[str, str | None] = {}
        self._linters: dict[str | None, Linter] = {}

    def update(self, path: str, text: str | None) -> None:
        """None closes the buffer."""
        buffers = self.workspace.buffers
        comes_or_goes = text is None or path not in buffers
        if text is None:
            buffers.pop(path, None)
        else:
            buffers[path] = text.encode(errors="replace")
        self._forget(path, comes_or_goes)

    def refresh(self) -> bool:
        """Catch up with the disk. True if anything has changed."""
        changed, stale_setup = self.workspace.changed(), self._setup.changed()
        if stale_setup:
            self.configure(self._schema_only)
        for path in changed:
            self._forget(path, not os.path.isfile(path))
        return bool(changed or stale_setup)

    def _forget(self, path: str, listings: bool) -> None:
        for linter in self._linters.values():
            linter.neighbours.forget(path, listings)

    def findings(self, path: str) -> list[Finding]:
        """Those in this file. Afterwards, the inspection that its linter holds is for this file or its owner."""
        try:
            report = self.linter(path).lint([path])
        except NothingToCheckError:
            return []
        shown = display(path)
        return [finding for finding in report.findings if finding.path == shown]

    def linter(self, path: str) -> Linter:
        folder = os.path.dirname(path)
        if folder not in self._files:
            for candidate in loading.candidates(folder):
                self._setup.note(candidate)
            self._files[folder] = loading.find(folder)
        if (file := self._files[folder]) not in self._linters:
            self._linters[file] = self._load(file)
        return self._linters[file]

    def _load(self, file: str | None) -> Linter:
        """A broken configuration is told once, and the defaults stand in until it is mended."""
        flags = Choices(skipped_stages=BEYOND_THE_SCHEMA if self._schema_only else frozenset())
        try:
            settings = loading.load(file, flags=flags, exclude_named=True)
            for path in settings.sources():
                self._setup.note(path)
            return Linter(settings, self.workspace)
        except CheckError as error:
            for finding in error.findings:
                self._setup.note(os.path.abspath(finding.path))
            self._complain(error)
            return Linter(loading.load(None, flags=flags), self.workspace)
