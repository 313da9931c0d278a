"""The engine over an editor's buffers. It knows nothing of the protocol."""

import os
from collections.abc import Callable

from advisorlint.base.diagnostics import CheckError, Finding
from advisorlint.base.files import display
from advisorlint.engine.run import Linter, NothingToCheckError
from advisorlint.recorder import Recorder
from advisorlint.setup import config
from advisorlint.setup.settings import BEYOND_THE_SCHEMA, Choices


class Session:
    """One linter for each configuration, which keeps what it knows of peers from one edit to the next."""

    def __init__(self, complain: Callable[[CheckError], None]) -> None:
        self.workspace = Recorder()
        self._complain = complain
        self.configure(schema_only=False)

    def configure(self, schema_only: bool) -> None:
        self._flags = Choices(skipped_stages=BEYOND_THE_SCHEMA if schema_only else frozenset())
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._broken: dict[str | None, str] = {}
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
        changed = self.workspace.changed()
        stale_setup = self._setup.changed() or any(map(self._load, list(self._broken)))
        if stale_setup:
            self._start_afresh()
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
            for candidate in config.candidates(folder):
                self._setup.note(candidate)
            self._files[folder] = config.find(folder)
        if (file := self._files[folder]) not in self._linters:
            self._linters[file] = self._load(file) or Linter(config.load(None, flags=self._flags), self.workspace)
        return self._linters[file]

    def _load(self, file: str | None) -> Linter | None:
        """A broken configuration is told once, and the defaults stand in until it is mended."""
        try:
            linter = Linter(config.load(file, flags=self._flags, exclude_named=True), self.workspace)
        except CheckError as error:
            if self._broken.get(file) != str(error):
                self._broken[file] = str(error)
                self._complain(error)
            return None
        for path in linter.settings.sources():
            self._setup.note(path)
        return linter
