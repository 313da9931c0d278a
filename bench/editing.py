"""Timing the language server, from an edit to its diagnostics."""

import asyncio
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

_EDITS = 200


async def edit_times(path: Path) -> tuple[float, float]:
    """The median and the 95th percentile, in seconds. The edits break a relationship and mend it, in turn."""
    client, published = LanguageClient("bench", "1"), asyncio.Queue[lsp.PublishDiagnosticsParams]()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(sys.executable, "-m", "advisorlint", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    uri, text = path.as_uri(), path.read_text(encoding="utf-8")
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "toml", 0, text)))
    await published.get()
    times = []
    for version in range(1, _EDITS + 1):
        edited = text.replace('"Executive 1"', '"Executve 1"') if version % 2 else text
        change = lsp.TextDocumentContentChangeWholeDocument(edited)
        start = time.perf_counter()
        client.text_document_did_change(
            lsp.DidChangeTextDocumentParams(lsp.VersionedTextDocumentIdentifier(version, uri), [change])
        )
        rules = [one.code for one in (await published.get()).diagnostics]
        times.append(time.perf_counter() - start)
        if rules != ["nexus/unknown-executive"] * (version % 2):
            raise SystemExit(f"edit {version} gave {rules}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]
