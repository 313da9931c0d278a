"""The Language Server Protocol, over a session."""

import asyncio
from collections.abc import Iterator
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from advisorlint.base.diagnostics import Diagnostic, Fix, ReadError
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.source import BOM, Source
from advisorlint.base.version import __version__
from advisorlint.lsp.completion import Assistant
from advisorlint.lsp.positions import Positions
from advisorlint.lsp.session import Session
from advisorlint.output import escaping
from advisorlint.output.text import with_help

_SETTLE = 0.1  # Seconds without an edit before the other buffers are checked again.
_POLL = 1.0  # Not every editor reports changes on disk, and none does outside its own folder.
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "info": lsp.DiagnosticSeverity.Information,
}
_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "choice": lsp.CompletionItemKind.EnumMember,
    "name": lsp.CompletionItemKind.Reference,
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

    def edited(self, uri: str, is_open: bool = True) -> None:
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
        self._timer = asyncio.get_running_loop().call_later(_SETTLE, self.publish_all, path)

    def poll(self) -> None:
        asyncio.get_running_loop().call_later(_POLL, self.poll)
        self.look_at_disk()

    def look_at_disk(self) -> None:
        if self.session.files.refresh():
            self.publish_all()

    def publish_all(self, but: FilePath | None = None) -> None:
        for path in self._uris.keys() - {but}:
            self._publish(path)

    def _publish(self, path: FilePath) -> None:
        positions, uri = self.positions(path), self._uris[path]
        diagnostics = [_diagnostic(finding, positions) for finding in self.session.diagnostics(path)]
        if diagnostics != self._published.get(path):
            self._published[path] = diagnostics
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def assistant(self, uri: str, position: lsp.Position) -> tuple[Assistant, Positions] | None:
        if (path := self.path(uri)) is None or path not in self._uris:
            return None
        result = self.session.check(path)
        summary = result.checked[0].summary if result and result.checked else None
        if result is None or summary is None:
            return None
        format = self.session.settings_for(path).catalogue.formats[summary.format]
        positions = self.positions(path)
        collection = result.collections.around(summary)
        return Assistant(format, summary, collection, path, positions.offset(position)), positions

    def workspace_edit(self, fix: Fix) -> lsp.WorkspaceEdit | None:
        path = FilePath(fix.path or "")
        positions, uri = self.positions(path), self.uri(path)
        edits = [lsp.TextEdit(positions.of_span(span), positions.source.as_saved(text)) for span, text in fix.edits]
        if self.session.files.exists(path):
            return lsp.WorkspaceEdit(changes={uri: edits})
        abilities = self.client_capabilities.workspace and self.client_capabilities.workspace.workspace_edit
        if not abilities or lsp.ResourceOperationKind.Create not in (abilities.resource_operations or ()):
            return None
        writing = lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), edits)
        return lsp.WorkspaceEdit(document_changes=[lsp.CreateFile(uri), writing])


def _diagnostic(finding: Diagnostic, positions: Positions) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=positions.of_region(finding.region),
        message=escaping.lines(with_help(finding)),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="advisorlint",
    )


def _markup(text: str, capability: str) -> lsp.MarkupContent | str:
    """Descriptions are Markdown that also reads well as it is, for a client that takes none."""
    accepted: Any = server.client_capabilities.text_document
    for name in capability.split("."):
        accepted = getattr(accepted, name, None)
    text = escaping.lines(text)
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text) if lsp.MarkupKind.Markdown in (accepted or ()) else text


server = Server()


@server.feature(lsp.INITIALIZE)
def initialize(params: lsp.InitializeParams) -> None:
    server.configure(params.initialization_options)
    server.poll()


@server.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def reconfigured(params: lsp.DidChangeConfigurationParams) -> None:
    server.configure(params.settings)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.look_at_disk()
    server.edited(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.edited(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.edited(params.text_document.uri, is_open=False)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def saved(params: object) -> None:
    server.look_at_disk()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=['"', "["]))
def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    found = server.assistant(params.text_document.uri, params.position)
    if not found or not found[0].cursor:
        return []
    (assistant, positions), span = found, found[0].cursor.word.span
    typed, where = positions.source[span], positions.of_span(span)
    accepted = "completion.completion_item.documentation_format"
    quote = typed[:1] if typed[:1] in "\"'" else ""
    return [
        lsp.CompletionItem(
            label=offer.label,
            kind=_KINDS[offer.kind],
            documentation=offer.description if offer.kind == "name" else _markup(offer.description, accepted),
            filter_text=quote + offer.label,
            text_edit=lsp.TextEdit(where, offer.text),
        )
        for offer in assistant.offers()
        if "\n" not in typed
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    found = server.assistant(params.text_document.uri, params.position)
    text = found[0].hover() if found else ""
    return lsp.Hover(_markup(text, "hover.content_format")) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    found = server.assistant(params.text_document.uri, params.position)
    places = found[0].definitions() if found else ()
    return [lsp.Location(server.uri(path), server.positions(path).of_span(span)) for path, span in places]


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    path = server.path(params.text_document.uri)
    return list(_quick_fixes(path, params.range)) if path and server.session.files.exists(path) else []


def _quick_fixes(path: FilePath, lines: lsp.Range) -> Iterator[lsp.CodeAction]:
    server.look_at_disk()  # A fix for another file must meet that file as it is now.
    positions = server.positions(path)
    for finding in server.session.diagnostics(path):
        is_here = finding.region.start.line <= lines.end.line + 1 and lines.start.line < finding.region.end.line
        if is_here and (fix := finding.fix) and (edit := server.workspace_edit(fix)):
            yield lsp.CodeAction(
                title=escaping.one_line(fix.title),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[_diagnostic(finding, positions)],
                is_preferred=fix.safe,
                edit=edit,
            )
