"""An editor that drives the language server in a scratch project."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest_lsp
from lsprotocol import types as lsp
from pygls import uris

CURSOR = "‸"
_PATIENCE = 60
_LOGGING_SERVER = """
import os, sys
os.dup2(os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT), sys.stderr.fileno())
from advisorlint.cli import main
sys.exit(main(["lsp"]))
"""


def applied(text, edits):
    def offset(position):
        lines = text.split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    replacements = [(offset(edit.range.start), offset(edit.range.end), edit.new_text) for edit in edits]
    for start, end, new_text in sorted(replacements, reverse=True):
        text = text[:start] + new_text + text[end:]
    return text


def filled_in(snippet):
    """The text of a snippet after taking each first choice, and typing "typed" at every other tab stop."""
    return re.sub(r"\$\d+", "typed", re.sub(r"\$\{\d+\|([^,|]*).*?\|\}", r"\1", snippet))


@asynccontextmanager
async def editing(project, *, has_workspace=False, takes_snippets=False, moves_files=True):
    """Fails if the server shows a message that the test has not taken, or logs anything at all."""
    log = project.root.parent / "server.log"
    command = [sys.executable, "-c", _LOGGING_SERVER, str(log)]
    client = await pytest_lsp.ClientServerConfig(server_command=command).start()
    operations = [lsp.ResourceOperationKind.Create, lsp.ResourceOperationKind.Rename] if moves_files else []
    edits = lsp.WorkspaceEditClientCapabilities(resource_operations=operations)
    # Markdown in hovers, and none in completions.
    documents = lsp.TextDocumentClientCapabilities(
        hover=lsp.HoverClientCapabilities(content_format=[lsp.MarkupKind.Markdown]),
        completion=lsp.CompletionClientCapabilities(
            completion_item=lsp.ClientCompletionItemOptions(snippet_support=takes_snippets)
        ),
    )
    capabilities = lsp.ClientCapabilities(lsp.WorkspaceClientCapabilities(workspace_edit=edits), documents)
    folders = [lsp.WorkspaceFolder(project.root.as_uri(), "project")] if has_workspace else None
    await client.initialize_session(lsp.InitializeParams(capabilities, workspace_folders=folders))
    try:
        yield Editor(client, project)
    finally:
        await client.shutdown_session()
        await client.stop()
    assert (client.messages, client.log_messages, log.read_text()) == ([], [], "")


class Editor:
    def __init__(self, client, project):
        self.client = client
        self.project = project
        self.buffers = {}

    def uri(self, path):
        return (self.project.root / path).as_uri()

    def path(self, uri):
        return Path(uris.to_fs_path(uri)).relative_to(self.project.root).as_posix()

    def document(self, path):
        return lsp.TextDocumentIdentifier(self.uri(path))

    async def show(self, path, text=None):
        """Open a buffer or replace its text, and return its diagnostics."""
        uri = self.uri(path)
        text = self.project.read(path) if text is None else text
        if path in self.buffers:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            document = lsp.VersionedTextDocumentIdentifier(2, uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "text", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.buffers[path] = text
        await self._wait_for_earlier_messages()
        return list(self.client.diagnostics[uri])

    async def close(self, path):
        del self.buffers[path]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(path)))
        await self._wait_for_earlier_messages()

    async def _wait_for_earlier_messages(self):
        nowhere = lsp.HoverParams(lsp.TextDocumentIdentifier("untitled:1"), lsp.Position(0, 0))
        await self.client.text_document_hover_async(nowhere)

    def take_message(self):
        """The first message that the server has shown, which the test expects."""
        return self.client.messages.pop(0).message

    def rules(self, path):
        return [diagnostic.code for diagnostic in self.client.diagnostics.get(self.uri(path), ())]

    def rules_by_path(self):
        paths = map(self.path, self.client.diagnostics)
        return {path: self.rules(path) for path in paths if self.rules(path)}

    async def until(self, is_true):
        try:
            async with asyncio.timeout(_PATIENCE):
                while not is_true():
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise AssertionError(f"the findings stayed at {self.rules_by_path()}") from None

    async def until_findings_are(self, rules_by_path):
        await self.until(lambda: self.rules_by_path() == rules_by_path)

    async def point(self, path, text):
        """Show a text, and return the document and the position of the CURSOR in it."""
        before, after = text.split(CURSOR)
        await self.show(path, before + after)
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        position = lsp.Position(before.count("\n"), column)
        return {"text_document": self.document(path), "position": position}

    async def point_at(self, path, marked):
        """`marked` is a piece of the saved file, with a CURSOR in it."""
        return await self.point(path, self.project.read(path).replace(marked.replace(CURSOR, ""), marked, 1))

    async def completions(self, path, text):
        """What the buffer would become, by label."""
        items = await self.client.text_document_completion_async(lsp.CompletionParams(**await self.point(path, text)))
        assert all(isinstance(item.documentation, str) for item in items)
        return {item.label: applied(self.buffers[path], [item.text_edit]) for item in items}

    async def hover(self, path, text):
        hover = await self.client.text_document_hover_async(lsp.HoverParams(**await self.point(path, text)))
        return hover and hover.contents.value

    async def actions(self, path, text=None, *, rule=None, only=("quickfix",)):
        """The code actions at the first finding, or at the first of a rule."""
        diagnostics = [item for item in await self.show(path, text) if rule in (None, item.code)]
        context = lsp.CodeActionContext(diagnostics, only and list(only))
        params = lsp.CodeActionParams(self.document(path), diagnostics[0].range, context)
        return await self.client.text_document_code_action_async(params)

    async def rename(self, path, marked, new_name):
        params = lsp.RenameParams(**await self.point_at(path, marked), new_name=new_name)
        return await self.client.text_document_rename_async(params)

    async def save(self, edit):
        """Make a workspace edit on disk, with every buffer closed."""
        for path in list(self.buffers):
            await self.close(path)
        for uri, text_edits in (edit.changes or {}).items():
            self._edit_file(uri, text_edits)
        for step in edit.document_changes or ():
            if isinstance(step, lsp.CreateFile):
                self.project.write(self.path(step.uri), "")
            elif isinstance(step, lsp.RenameFile):
                Path(uris.to_fs_path(step.old_uri)).rename(uris.to_fs_path(step.new_uri))
            else:
                self._edit_file(step.text_document.uri, step.edits)

    def _edit_file(self, uri, text_edits):
        path = self.path(uri)
        self.project.write(path, applied(self.project.read(path), text_edits))
