"""What the server does with each message."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from advisorlint.base import escaping
from advisorlint.engine.renaming import RenameError, plan_rename
from advisorlint.formats.templates import find_template
from advisorlint.lsp.cursor.focus import Focus
from advisorlint.lsp.features.code_actions import FIX_ALL, QUICK_FIX, code_actions
from advisorlint.lsp.features.completion import Completion, completions
from advisorlint.lsp.features.hover import hover_text
from advisorlint.lsp.features.navigation import Location, definitions, references
from advisorlint.lsp.features.rename import name_at, name_span
from advisorlint.lsp.positions import Positions
from advisorlint.lsp.server import Server, notification_text
from advisorlint.lsp.workspace_edits import supports, workspace_edit

_TEMPLATES = "advisorlint/templates"  # The VS Code extension asks for these.
_COMPLETION_ITEM = "text_document.completion.completion_item"
_COMPLETION_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "choice": lsp.CompletionItemKind.EnumMember,
    "name": lsp.CompletionItemKind.Reference,
    "block": lsp.CompletionItemKind.Snippet,
}


class _RequestFailedError(JsonRpcException):
    CODE = lsp.LSPErrorCodes.RequestFailed.value


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for every error response, even one that only tells the user why not."""
    return not (record.exc_info and isinstance(record.exc_info[1], _RequestFailedError))


logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_worth_logging)
server = Server()


@server.feature(lsp.INITIALIZE)
def initialize(params: lsp.InitializeParams) -> None:
    server.configure(params.initialization_options)
    root_uri = server.workspace.root_uri
    server.set_workspace_folders(_folder_uris() or ([root_uri] if root_uri else []))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    server.set_workspace_folders(_folder_uris())


def _folder_uris() -> list[str]:
    """The keys of pygls's table are decoded already, so a `#` or a `%` in them would be misread."""
    return [folder.uri for folder in server.workspace.folders.values()]


@server.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def settings_changed(params: lsp.DidChangeConfigurationParams) -> None:
    server.configure(params.settings)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.refresh_from_disk()
    server.buffer_changed(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.buffer_changed(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.buffer_closed(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.refresh_from_disk()


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    server.refresh_from_disk()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=['"', "["]))
def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    focus = server.focus(params.text_document.uri, params.position)
    if focus is None or "\n" in focus.document.source[focus.word.span]:
        return []
    positions = server.positions(focus.document.source.path)
    takes_snippets = server.capability(f"{_COMPLETION_ITEM}.snippet_support")
    usable = [item for item in completions(focus) if takes_snippets or item.kind != "block"]
    return [_completion_item(item, focus, positions) for item in usable]


def _completion_item(item: Completion, focus: Focus, positions: Positions) -> lsp.CompletionItem:
    span = item.span or focus.word.span
    typed = positions.source[span]
    quote = typed[0] if typed.startswith(("'", '"')) else ""
    formats = f"{_COMPLETION_ITEM}.documentation_format"
    return lsp.CompletionItem(
        label=item.label,
        kind=_COMPLETION_KINDS[item.kind],
        documentation=item.description if item.kind == "name" else _markup(item.description, formats),
        filter_text=quote + (item.label if typed.startswith("[") else item.label.lstrip("[")),
        text_edit=lsp.TextEdit(positions.range_of_span(span), item.text),
        insert_text_format=lsp.InsertTextFormat.Snippet if item.kind == "block" else None,
        insert_text_mode=lsp.InsertTextMode.AdjustIndentation if item.kind == "block" else None,
    )


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    focus = server.focus(params.text_document.uri, params.position)
    text = hover_text(focus) if focus else ""
    return lsp.Hover(_markup(text, "text_document.hover.content_format")) if text else None


def _markup(text: str, capability: str) -> lsp.MarkupContent | str:
    """Descriptions are Markdown that also reads well as it is, for a client that takes none."""
    text = escaping.lines(text)
    takes_markdown = lsp.MarkupKind.Markdown in (server.capability(capability) or ())
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text) if takes_markdown else text


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    focus = server.focus(params.text_document.uri, params.position)
    return [_lsp_location(location) for location in definitions(focus)] if focus else []


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def find_references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    server.refresh_from_disk()
    focus = server.focus(params.text_document.uri, params.position)
    if focus is None:
        return []
    declarations = definitions(focus) if params.context.include_declaration else ()
    return [_lsp_location(location) for location in (*declarations, *references(focus))]


def _lsp_location(location: Location) -> lsp.Location:
    return lsp.Location(server.uri(location.path), server.positions(location.path).range_of_span(location.span))


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    focus = server.focus(params.text_document.uri, params.position)
    with _explaining_failure():
        name = name_at(focus) if focus else None
    if focus is None or name is None:
        return None
    positions = server.positions(focus.document.source.path)
    return lsp.PrepareRenamePlaceholder(positions.range_of_span(name_span(focus)), name.text)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    server.refresh_from_disk()  # The edits must meet each file as it is now.
    focus = server.focus(params.text_document.uri, params.position)
    with _explaining_failure():
        name = name_at(focus) if focus else None
        if focus is None or name is None:
            return None
        can_move = supports(server, lsp.ResourceOperationKind.Rename)
        renaming = plan_rename(name, params.new_name.strip(), focus.surroundings, can_move=can_move)
    return workspace_edit(server, renaming.edits, renaming.moves)


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except RenameError as error:
        raise _RequestFailedError(notification_text(str(error))) from None


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([QUICK_FIX, FIX_ALL]))
def code_action(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    path = server.path(params.text_document.uri)
    if path is None or not server.has_findings(path):
        return []
    server.refresh_from_disk()  # A fix for another file must meet that file as it is now.
    return list(code_actions(server, path, params))


@server.feature(_TEMPLATES)
def templates(params: lsp.TextDocumentIdentifier) -> list[dict[str, str]]:
    """List the formats for which `advisorlint new` has a template in the folder with this URI."""
    folder = server.path(params.uri)
    if folder is None:
        return []
    catalogue = server.session.setup_in(folder).settings.catalogue
    formats = [catalogue.formats[name] for name in catalogue.names]
    return [
        {"id": format.id, "title": format.title} for format in formats if find_template(format, server.session.files)
    ]
