"""The server's state: the open buffers, and which diagnostics are published or due."""

import math
import time
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from advisorlint.base import escaping
from advisorlint.base.diagnostics import Diagnostic, ReadError, Region
from advisorlint.base.paths import FilePath
from advisorlint.base.source import BOM, Source
from advisorlint.base.version import __version__
from advisorlint.disk.files import Files
from advisorlint.engine.filters.overflow import split_off_overflow
from advisorlint.lsp.cursor.focus import Focus, focus_at
from advisorlint.lsp.decoding import lenient_converter
from advisorlint.lsp.positions import Positions
from advisorlint.lsp.session import Session
from advisorlint.lsp.workspace_check import FileDiagnostics, Finished
from advisorlint.lsp.workspace_process import Reply, WorkspaceProcess
from advisorlint.output.text import with_help

_SETTLE_SECONDS = 0.15  # Without an edit, before the other files are checked again.
_REST_PER_SCAN = 20  # Watching a huge workspace takes at most a twentieth of the time.
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "info": lsp.DiagnosticSeverity.Information,
}


class Server(LanguageServer):
    """An open file is checked here. The diagnostics of every other file come from the workspace's process."""

    def __init__(self) -> None:
        super().__init__("advisorlint", __version__, lsp.TextDocumentSyncKind.Full, converter_factory=lenient_converter)
        self.inbox: SimpleQueue[object] = SimpleQueue()  # The client's messages, and that process's replies.
        self.session = Session()
        self.fixing_session = Session()
        self._open_uris: dict[FilePath, str] = {}  # As the client spells them.
        self._published: dict[FilePath, list[lsp.Diagnostic]] = {}
        self._due: dict[FilePath, None] = {}  # The files to publish next, as an ordered set.
        self._recheck_at = math.inf
        self._up_to_date_path: FilePath | None = None  # Published since the latest change.
        self._setup_mistakes: dict[FilePath, list[Diagnostic]] = {}
        self._project_folders: list[FilePath] = []
        self._workspace_diagnostics: dict[FilePath, list[Diagnostic]] = {}
        self._workspace_process: WorkspaceProcess | None = None
        self._is_checking_workspace = False
        self._is_workspace_check_due = False
        self._next_scan_at = 0.0

    def path(self, uri: str) -> FilePath | None:
        """Return None for a buffer that is no file."""
        path = uris.to_fs_path(uri) if uri.startswith("file:") else None
        return FilePath.absolute(path) if path else None

    def uri(self, path: FilePath) -> str:
        return self._open_uris.get(path) or Path(path).as_uri()

    def buffer_version(self, path: FilePath) -> int | None:
        return self.workspace.get_text_document(self.uri(path)).version if path in self._open_uris else None

    def capability(self, dotted_name: str) -> Any:
        """Return what the client has declared under a name such as `text_document.hover`, or None."""
        value: Any = self.client_capabilities
        for name in dotted_name.split("."):
            value = getattr(value, name, None)
        return value

    def positions(self, path: FilePath) -> Positions:
        is_open = path in self._open_uris
        files = self.session.files if is_open else Files()  # The session would watch the file from then on.
        try:
            raw = files.read(path).raw
        except ReadError:
            raw = ""
        # An editor drops the byte-order mark of a file that it has yet to open.
        source = Source(path, raw if is_open else raw.removeprefix(BOM))
        encoding = self.workspace.position_encoding or "utf-16"
        return Positions(source, getattr(encoding, "value", encoding))

    def focus(self, uri: str, position: lsp.Position) -> Focus | None:
        path = self.path(uri)
        if path is None or path not in self._open_uris:
            return None
        return focus_at(self.session, path, self.positions(path).offset(position))

    def diagnostics(self, path: FilePath) -> list[Diagnostic]:
        if path in self._open_uris:
            return [*self._find_setup_mistakes().get(path, ()), *self.session.diagnostics(path)]
        return [*self._setup_mistakes.get(path, ()), *self._workspace_diagnostics.get(path, ())]

    def has_findings(self, path: FilePath) -> bool:
        return bool(self._published.get(path))

    def configure(self, settings: Any) -> None:
        own_settings = settings.get("advisorlint", settings) if isinstance(settings, dict) else None
        if isinstance(own_settings, dict) and "schemaOnly" in own_settings:
            self.session.configure(schema_only=own_settings["schemaOnly"] is True)
            self._recheck_soon()

    def set_workspace_folders(self, folder_uris: list[str]) -> None:
        self.session.workspace_folders = tuple(filter(None, map(self.path, folder_uris)))
        self._recheck_soon()

    def buffer_changed(self, uri: str) -> None:
        if path := self.path(uri):
            text = self.workspace.get_text_document(uri).source
            self.session.files.set_unsaved(path, text.encode(errors="replace"))
            self._open_uris[path] = uri
            self._publish(path, even_if_unchanged=True)
            self._recheck_soon(except_for=path)

    def buffer_closed(self, uri: str) -> None:
        path = self.path(uri)
        if path is None or path not in self._open_uris:
            return
        self.session.files.set_unsaved(path, None)
        # The client may spell the file's URI in a way of its own, which is not used from here on.
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(self._open_uris.pop(path), []))
        self._published.pop(path, None)
        self._due[path] = None
        self._recheck_soon()

    def refresh_from_disk(self) -> None:
        if self.session.files.refresh():
            self._recheck_soon()
        if time.monotonic() >= self._next_scan_at:  # The workspace has files that the session has never read.
            self._is_workspace_check_due = True

    def receive(self, reply: Reply) -> None:
        if isinstance(reply, FileDiagnostics):
            self._workspace_diagnostics[reply.path] = reply.diagnostics
            if reply.path not in self._open_uris:
                self._due[reply.path] = None
        elif isinstance(reply, Finished):
            self._is_checking_workspace = False
            self._next_scan_at = time.monotonic() + _REST_PER_SCAN * reply.scan_seconds
            if reply.project_folders != self._project_folders:
                self._project_folders = reply.project_folders
                self._recheck_soon()
        else:
            self._due |= dict.fromkeys(self._workspace_diagnostics)
            self._workspace_diagnostics.clear()
            self.show_error(f"The check of the workspace ended with status {reply.status}. Restart the server.")

    @property
    def next_work_at(self) -> float:
        """When `work` will have something to do, by `time.monotonic`."""
        return 0.0 if self._due or self._can_start_workspace_check else self._recheck_at

    def work(self) -> None:
        """Do one piece of work, small enough that a message which arrives meanwhile does not wait long."""
        if time.monotonic() >= self._recheck_at:
            self._recheck_at = math.inf
            self._due = dict.fromkeys(self._open_uris.keys() - {self._up_to_date_path}) | self._due
            self._is_workspace_check_due = True
            self._update_setup_mistakes()
        elif self._can_start_workspace_check:
            self._start_workspace_check()
        elif self._due:
            self._publish(next(iter(self._due)))

    def stop_workspace_process(self) -> None:
        if self._workspace_process:
            self._workspace_process.stop()

    def _recheck_soon(self, except_for: FilePath | None = None) -> None:
        self._up_to_date_path = except_for
        self._recheck_at = time.monotonic() + _SETTLE_SECONDS

    @property
    def _can_start_workspace_check(self) -> bool:
        return self._is_workspace_check_due and not self._is_checking_workspace

    def _start_workspace_check(self) -> None:
        self._is_workspace_check_due = False
        if self._workspace_process is None and self.session.workspace_folders:
            self._workspace_process = WorkspaceProcess(self.inbox.put)
        if self._workspace_process:
            self._is_checking_workspace = True
            self._workspace_process.check(self.session.state)

    def _find_setup_mistakes(self) -> dict[FilePath, list[Diagnostic]]:
        """Collect the mistakes of each configuration in use, by the file that they are in."""
        by_path: dict[FilePath, list[Diagnostic]] = {}
        for folder in {*self._project_folders, *(path.parent for path in self._open_uris)}:
            for mistake in self.session.setup_in(folder).mistakes:
                in_same_file = by_path.setdefault(mistake.region.path, [])
                if mistake not in in_same_file:
                    in_same_file.append(mistake)
        return by_path

    def _update_setup_mistakes(self) -> None:
        previous, self._setup_mistakes = self._setup_mistakes, self._find_setup_mistakes()
        self._due |= dict.fromkeys([*previous, *self._setup_mistakes])
        for path in sorted(self._setup_mistakes.keys() - previous.keys() - self._open_uris.keys()):
            first = self._setup_mistakes[path][0]
            line, column = first.region.start
            self.show_error(f"advisorlint uses its defaults: {path.display}:{line}:{column}: {first.message}")

    def _publish(self, path: FilePath, *, even_if_unchanged: bool = False) -> None:
        self._due.pop(path, None)
        positions = self.positions(path)
        listing = split_off_overflow(self.diagnostics(path))
        diagnostics = [to_lsp_diagnostic(diagnostic, positions) for diagnostic in listing.diagnostics]
        for note in listing.notes:
            overflow = Diagnostic(note, rule="limit", severity="info", region=Region(path))
            diagnostics.insert(0, to_lsp_diagnostic(overflow, positions))
        if even_if_unchanged or diagnostics != self._published.get(path, []):
            self._published[path] = diagnostics
            params = lsp.PublishDiagnosticsParams(self.uri(path), diagnostics, self.buffer_version(path))
            self.text_document_publish_diagnostics(params)

    def show_error(self, message: str) -> None:
        self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, notification_text(message)))


def notification_text(message: str) -> str:
    """VS Code makes a link of `[text](command:...)` in a notification, and a file's text must stay text."""
    return escaping.one_line(message).replace("](", "] (")


def to_lsp_diagnostic(diagnostic: Diagnostic, positions: Positions) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=positions.range_of_region(diagnostic.region),
        message=escaping.lines(with_help(diagnostic)),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="advisorlint",
    )
