"""Timing the language server, from an edit to its diagnostics."""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

_EDITS = 200
_PAUSES = (0.02, 0.05, 0.02, 0.2)  # Seconds between edits. After the longest, the other files are checked again.


class EditTimes(NamedTuple):
    """In seconds."""

    during_first_check: list[float]  # From opening the file until the first finding in another file.
    afterwards: list[float]


def summary(times: list[float]) -> tuple[str, str]:
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times) * 1000:.0f} ms", f"95th percentile {slow * 1000:.0f} ms"


class _Editor:
    def __init__(self, path: Path) -> None:
        self.has_workspace_findings = False
        self._uri = path.as_uri()
        self._text = path.read_text(encoding="utf-8")
        self._version = 0
        self._published = asyncio.Queue[lsp.PublishDiagnosticsParams]()
        self._client = LanguageClient("bench", "1")
        self._client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self._receive(params))

    def _receive(self, params: lsp.PublishDiagnosticsParams) -> None:
        if params.uri == self._uri:
            self._published.put_nowait(params)
        else:
            self.has_workspace_findings = True

    async def start(self, workspace: Path) -> None:
        """The workspace is added once the file is open, so that all of its first check falls among the edits."""
        await self._client.start_io(sys.executable, "-m", "advisorlint", "lsp")
        await self._client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
        item = lsp.TextDocumentItem(self._uri, "toml", self._version, self._text)
        self._client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        await self._published.get()
        event = lsp.WorkspaceFoldersChangeEvent([lsp.WorkspaceFolder(workspace.as_uri(), "roster")], [])
        self._client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(event))

    async def time_an_edit(self) -> float:
        await asyncio.sleep(_PAUSES[(self._version - 1) % len(_PAUSES)])
        return await self.edit()

    async def edit(self) -> float:
        """The edits break a relationship and repair it, in turn. Returns the time until the diagnostics came."""
        self._version += 1
        is_broken = self._version % 2 == 1
        text = self._text.replace('"Executive 1"', '"Executve 1"') if is_broken else self._text
        document = lsp.VersionedTextDocumentIdentifier(self._version, self._uri)
        params = lsp.DidChangeTextDocumentParams(document, [lsp.TextDocumentContentChangeWholeDocument(text)])
        start = time.perf_counter()
        self._client.text_document_did_change(params)
        rules = [diagnostic.code for diagnostic in (await self._published.get()).diagnostics]
        elapsed = time.perf_counter() - start
        if rules != (["nexus/unknown-executive"] if is_broken else []):
            raise SystemExit(f"edit {self._version} gave {rules}")
        return elapsed

    def server_megabytes(self) -> float:
        command = ["ps", "-o", "rss=", "-p", str(self._client._server.pid)]
        return int(subprocess.run(command, capture_output=True, check=True).stdout) / 1000

    async def stop(self) -> None:
        await self._client.shutdown_async(None)
        self._client.exit(None)
        await self._client.stop()


async def edit_times(workspace: Path, path: Path) -> EditTimes:
    """A first check is over after a few edits, so the server is started until there are enough of them."""
    times = EditTimes([], [])
    while len(times.during_first_check) < _EDITS:
        editor = _Editor(path)
        await editor.start(workspace)
        while not editor.has_workspace_findings:
            times.during_first_check.append(await editor.time_an_edit())
        while len(times.afterwards) < _EDITS:
            times.afterwards.append(await editor.time_an_edit())
        await editor.stop()
    return times


async def megabytes_after_edits(workspace: Path, path: Path, rounds: int, edits_in_a_round: int) -> list[float]:
    editor = _Editor(path)
    await editor.start(workspace)
    sizes = []
    for _ in range(rounds):
        for _ in range(edits_in_a_round):
            await editor.edit()
        sizes.append(editor.server_megabytes())
    await editor.stop()
    return sizes
