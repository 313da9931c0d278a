"""What the server does with each message."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types as lsp

from advisorlint.base.paths import FilePath
from advisorlint.lsp.completion import completions
from advisorlint.lsp.hover import hover_text
from advisorlint.lsp.navigation import definitions
from advisorlint.lsp.server import Server, to_lsp_diagnostic
from advisorlint.output import escaping

_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "choice": lsp.CompletionItemKind.EnumMember,
    "name": lsp.CompletionItemKind.Reference,
}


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
    server.refresh_from_disk()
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
    server.refresh_from_disk()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=['"', "["]))
def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    focus = server.focus(params.text_document.uri, params.position)
    if focus is None:
        return []
    source = focus.document.source
    typed = source[focus.word.span]
    if "\n" in typed:
        return []
    replaced = server.positions(source.path).range_of_span(focus.word.span)
    capability = "completion.completion_item.documentation_format"
    quote = typed[0] if typed.startswith(("'", '"')) else ""
    return [
        lsp.CompletionItem(
            label=item.label,
            kind=_KINDS[item.kind],
            documentation=item.description if item.kind == "name" else _markup(item.description, capability),
            filter_text=quote + item.label,
            text_edit=lsp.TextEdit(replaced, item.text),
        )
        for item in completions(focus)
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    focus = server.focus(params.text_document.uri, params.position)
    text = hover_text(focus) if focus else ""
    return lsp.Hover(_markup(text, "hover.content_format")) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    focus = server.focus(params.text_document.uri, params.position)
    locations = definitions(focus) if focus else ()
    return [lsp.Location(server.uri(path), server.positions(path).range_of_span(span)) for path, span in locations]


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    path = server.path(params.text_document.uri)
    return list(_quick_fixes(path, params.range)) if path and server.session.files.exists(path) else []


def _quick_fixes(path: FilePath, lines: lsp.Range) -> Iterator[lsp.CodeAction]:
    server.refresh_from_disk()  # A fix for another file must meet that file as it is now.
    positions = server.positions(path)
    for diagnostic in server.session.diagnostics(path):
        is_here = diagnostic.region.start.line <= lines.end.line + 1 and lines.start.line < diagnostic.region.end.line
        if is_here and (fix := diagnostic.fix) and (edit := server.workspace_edit(fix)):
            yield lsp.CodeAction(
                title=escaping.one_line(fix.title),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[to_lsp_diagnostic(diagnostic, positions)],
                is_preferred=fix.safe,
                edit=edit,
            )
