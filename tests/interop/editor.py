"""Just enough of an editor to ask a language server about a file."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

PATIENCE = 60
CURSOR = "‸"


class Editor:
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self.folder = folder
        self.client = LanguageClient("interop", "1")
        self._published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()

        @self.client.feature(lsp.WORKSPACE_CONFIGURATION)
        def configuration(params: lsp.ConfigurationParams) -> list[Any]:
            return [settings.get(item.section or "", {}) for item in params.items]

        @self.client.feature(lsp.WORKSPACE_WORKSPACE_FOLDERS)
        def folders(params: None) -> list[lsp.WorkspaceFolder]:
            return [lsp.WorkspaceFolder(folder.as_uri(), folder.name)]

        @self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params: lsp.RegistrationParams) -> None:
            """No file changes behind the server's back, so there is nothing to watch."""

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: lsp.PublishDiagnosticsParams) -> None:
            self._published.put_nowait(params)

    async def diagnostics(self, name: str, text: str) -> list[tuple[int, str]]:
        """Open a new file. The line (from 0) and the message of everything that the server reports on it."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        item = lsp.TextDocumentItem(path.as_uri(), path.suffix[1:], 1, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        while (report := await self._published.get()).uri != item.uri:
            pass
        return sorted((one.range.start.line, str(one.message)) for one in report.diagnostics)

    async def completions(self, name: str, text: str) -> set[str]:
        """The labels that are offered at the CURSOR in the text."""
        found = await self.client.text_document_completion_async(lsp.CompletionParams(*await self._point(name, text)))
        return {item.label for item in (found.items if isinstance(found, lsp.CompletionList) else found or [])}

    async def hover(self, name: str, text: str) -> str:
        """What is shown for the CURSOR in the text, without Markdown's escapes."""
        found = await self.client.text_document_hover_async(lsp.HoverParams(*await self._point(name, text)))
        assert found and isinstance(found.contents, lsp.MarkupContent)
        return found.contents.value.replace("\\", "")

    async def _point(self, name: str, text: str) -> tuple[lsp.TextDocumentIdentifier, lsp.Position]:
        before, after = text.split(CURSOR)
        await self.diagnostics(name, before + after)
        position = lsp.Position(before.count("\n"), len(before.rpartition("\n")[2]))
        return lsp.TextDocumentIdentifier((self.folder / name).as_uri()), position


@asynccontextmanager
async def editing(folder: Path, command: list[str], settings: dict[str, Any]) -> AsyncIterator[Editor]:
    editor = Editor(folder, settings)
    client = editor.client
    await client.start_io(*command, cwd=folder)
    try:
        async with asyncio.timeout(PATIENCE):
            capabilities = lsp.ClientCapabilities(workspace=lsp.WorkspaceClientCapabilities(configuration=True))
            folders = [lsp.WorkspaceFolder(folder.as_uri(), folder.name)]
            await client.initialize_async(
                lsp.InitializeParams(capabilities, root_uri=folder.as_uri(), workspace_folders=folders)
            )
            client.initialized(lsp.InitializedParams())
            yield editor
    finally:
        # Not every server leaves when it is asked to, and `stop` waits for the process.
        if client._server and client._server.returncode is None:
            client._server.kill()
        with suppress(asyncio.IncompleteReadError):  # It may have been in the middle of a message.
            await client.stop()
