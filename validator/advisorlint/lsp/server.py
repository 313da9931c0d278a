"""The server's state: the open buffers, and the diagnostics that have been published."""

import asyncio
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from advisorlint.base.diagnostics import Diagnostic, Fix, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.results import CheckError
from advisorlint.base.source import BOM, Source
from advisorlint.base.version import __version__
from advisorlint.lsp.focus import Focus, focus_at
from advisorlint.lsp.positions import Positions
from advisorlint.lsp.session import Session
from advisorlint.output import escaping
from advisorlint.output.text import with_help

_SETTLE_SECONDS = 0.1  # Seconds without an edit before the other buffers are checked again.
_POLL_SECONDS = 1.0  # Not every editor reports changes on disk, and none does outside its own folder.
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "info": lsp.DiagnosticSeverity.Information,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("advisorlint", __version__, lsp.TextDocumentSyncKind.Full)
        self.session = Session(self._show_error)
        self._uris: dict[FilePath, str] = {}  # Of the open buffers, as the client spells them.
        self._published: dict[FilePath, list[lsp.Diagnostic]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def _show_error(self, error: CheckError) -> None:
        message = escaping.lines(f"advisorlint uses its defaults, because {error}")
        self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))

    def path(self, uri: str) -> FilePath | None:
        """None for a buffer that is no file."""
        path = uris.to_fs_path(uri) if uri.startswith("file:") else None
        return FilePath.absolute(path) if path else None

    def uri(self, path: FilePath) -> str:
        return self._uris.get(path) or str(uris.from_fs_path(path))

    def positions(self, path: FilePath) -> Positions:
        try:
            raw = self.session.files.read(path).raw
        except ReadError:
            raw = ""
        # An editor drops the byte-order mark of a file that it has yet to open.
        source = Source(path, raw if path in self._uris else raw.removeprefix(BOM))
        encoding = self.workspace.position_encoding or "utf-16"
        return Positions(source, getattr(encoding, "value", encoding))

    def configure(self, settings: Any) -> None:
        own = settings.get("advisorlint", settings) if isinstance(settings, dict) else None
        if isinstance(own, dict) and "schemaOnly" in own:
            self.session.configure(schema_only=own["schemaOnly"] is True)
            self.publish_all()

    def edited(self, uri: str, *, is_open: bool = True) -> None:
        if (path := self.path(uri)) is None:
            return
        content = self.workspace.get_text_document(uri).source.encode(errors="replace") if is_open else None
        self.session.files.set_unsaved(path, content)
        self._published.pop(path, None)
        if is_open:
            self._uris[path] = uri
            self._publish(path)
        elif self._uris.pop(path, None):
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self.publish_all, path)

    def poll(self) -> None:
        asyncio.get_running_loop().call_later(_POLL_SECONDS, self.poll)
        self.refresh_from_disk()

    def refresh_from_disk(self) -> None:
        if self.session.files.refresh():
            self.publish_all()

    def publish_all(self, except_for: FilePath | None = None) -> None:
        for path in self._uris.keys() - {except_for}:
            self._publish(path)

    def _publish(self, path: FilePath) -> None:
        positions, uri = self.positions(path), self._uris[path]
        diagnostics = [to_lsp_diagnostic(diagnostic, positions) for diagnostic in self.session.diagnostics(path)]
        if diagnostics != self._published.get(path):
            self._published[path] = diagnostics
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def focus(self, uri: str, position: lsp.Position) -> Focus | None:
        path = self.path(uri)
        if path is None or path not in self._uris:
            return None
        return focus_at(self.session, path, self.positions(path).offset(position))

    def workspace_edit(self, fix: Fix) -> lsp.WorkspaceEdit | None:
        path = FilePath(fix.path or "")
        positions, uri = self.positions(path), self.uri(path)
        edits = [
            lsp.TextEdit(positions.range_of_span(span), positions.source.as_saved(text)) for span, text in fix.edits
        ]
        if self.session.files.exists(path):
            return lsp.WorkspaceEdit(changes={uri: edits})
        capabilities = self.client_capabilities.workspace and self.client_capabilities.workspace.workspace_edit
        if not capabilities or lsp.ResourceOperationKind.Create not in (capabilities.resource_operations or ()):
            return None
        writing = lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), edits)
        return lsp.WorkspaceEdit(document_changes=[lsp.CreateFile(uri), writing])


def to_lsp_diagnostic(diagnostic: Diagnostic, positions: Positions) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=positions.range_of_region(diagnostic.region),
        message=escaping.lines(with_help(diagnostic)),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="advisorlint",
    )
