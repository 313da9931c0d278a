"""Turning edits of files into what the client can apply."""

from collections.abc import Mapping, Sequence
from typing import Any

from lsprotocol import types as lsp

from advisorlint.base.paths import FilePath
from advisorlint.base.source import Edit
from advisorlint.engine.renaming import Move
from advisorlint.lsp.server import Server


def supports(server: Server, operation: lsp.ResourceOperationKind) -> bool:
    return operation in (server.capability("workspace.workspace_edit.resource_operations") or ())


def workspace_edit(
    server: Server, edits: Mapping[FilePath, Sequence[Edit]], moves: Sequence[Move] = ()
) -> lsp.WorkspaceEdit | None:
    """Return None if a file would have to be created, and the client cannot do that."""
    new_paths = [path for path in edits if not server.session.files.exists(path)]
    if new_paths and not supports(server, lsp.ResourceOperationKind.Create):
        return None
    text_edits = {path: _text_edits(server, path, edits[path]) for path in edits}
    if not new_paths and not moves:
        return lsp.WorkspaceEdit(changes={server.uri(path): text_edits[path] for path in edits})
    steps: list[Any] = [lsp.CreateFile(server.uri(path)) for path in new_paths]
    for path in edits:
        document = lsp.OptionalVersionedTextDocumentIdentifier(server.uri(path), server.buffer_version(path))
        steps.append(lsp.TextDocumentEdit(document, text_edits[path]))
    steps += [lsp.RenameFile(server.uri(move.old), server.uri(move.new)) for move in moves]
    return lsp.WorkspaceEdit(document_changes=steps)


def _text_edits(server: Server, path: FilePath, edits: Sequence[Edit]) -> list[lsp.TextEdit]:
    positions = server.positions(path)
    return [lsp.TextEdit(positions.range_of_span(edit.span), positions.source.as_saved(edit.text)) for edit in edits]
