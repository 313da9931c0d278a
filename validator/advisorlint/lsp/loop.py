"""The server's life: reading messages, working between them, and ending as the protocol says."""

import os
import sys
import time
from contextlib import suppress
from queue import Empty
from threading import Event, Thread
from typing import Any, BinaryIO, cast

from lsprotocol import types as lsp
from pygls import io_

from advisorlint.lsp.server import Server
from advisorlint.lsp.workspace_process import Reply

_POLL_SECONDS = 1.0  # Not every editor reports changes on disk, and none does outside its own folder.
_END_OF_INPUT = object()


class _Forwarder:
    """Stands in for the protocol in the thread that reads, so that every message is handled in the main thread."""

    def __init__(self, server: Server) -> None:
        self.structure_message = server.protocol.structure_message
        self.handle_message = server.inbox.put


class Loop:
    """pygls has a loop of its own, but it loses the exit status and cannot end while it waits for input."""

    def __init__(self, server: Server, client_process_id: int | None) -> None:
        self._server = server
        self._client_process_id = client_process_id
        self._is_initialized = False
        self._is_shut_down = False
        self._has_ended = False
        self._next_poll = 0.0

    def run(self, reader: BinaryIO, writer: BinaryIO) -> int:
        """Serve until the client leaves. The exit status is 0 if it has asked for a shutdown, or else 1."""
        self._server.protocol.set_writer(io_.StdoutWriter(writer))
        Thread(target=self._read, args=(reader,), daemon=True).start()
        try:
            while not self._has_ended:
                self._step()
        finally:
            self._server.stop_workspace_process()
        return 0 if self._is_shut_down else 1

    @property
    def _is_serving(self) -> bool:
        return self._is_initialized and not self._is_shut_down

    def _read(self, reader: BinaryIO) -> None:
        try:
            io_.run(Event(), reader, cast(Any, _Forwarder(self._server)))
        finally:
            self._server.inbox.put(_END_OF_INPUT)

    def _step(self) -> None:
        """Handle one message. Only when none is waiting, do one small piece of other work."""
        wake_at = min(self._next_poll, self._server.next_work_at) if self._is_serving else self._next_poll
        try:
            message = self._server.inbox.get(timeout=max(0.0, wake_at - time.monotonic()))
        except Empty:
            self._work()
        else:
            self._handle(message)

    def _work(self) -> None:
        if time.monotonic() < self._next_poll:
            if self._is_serving:
                self._work_safely()
            return
        if self._client_process_id and not _is_running(self._client_process_id):
            self._has_ended = True
        elif self._is_serving:
            self._server.refresh_from_disk()
        self._next_poll = time.monotonic() + _POLL_SECONDS

    def _work_safely(self) -> None:
        """A bug with one file must not end the server. pygls does the same around each message."""
        try:
            self._server.work()
        except BrokenPipeError:
            raise
        except Exception as error:
            self._server.show_error(f"advisorlint: internal error: {error!r}")

    def _handle(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if message is _END_OF_INPUT or method == lsp.EXIT:
            self._has_ended = True
        elif isinstance(message, Reply):
            self._server.receive(message)
        elif not hasattr(message, "jsonrpc"):
            return
        elif self._is_shut_down:
            self._reject(message, lsp.ErrorCodes.InvalidRequest, "the server has been shut down")
        elif method == lsp.INITIALIZE:
            self._initialize(message)
        elif not self._is_initialized:
            self._reject(message, lsp.ErrorCodes.ServerNotInitialized, "the server has not been initialized")
        else:
            self._is_shut_down = method == lsp.SHUTDOWN
            self._server.protocol.handle_message(message)

    def _initialize(self, request: Any) -> None:
        if self._is_initialized:
            self._reject(request, lsp.ErrorCodes.InvalidRequest, "the server has been initialized already")
            return
        self._is_initialized = True
        process_id = request.params.process_id
        # From inside a container, the editor's process cannot be seen at all.
        if not self._client_process_id and process_id and _is_running(process_id):
            self._client_process_id = process_id
        self._server.protocol.handle_message(request)

    def _reject(self, message: Any, code: lsp.ErrorCodes, reason: str) -> None:
        """Answer a request with an error. Any other message is dropped."""
        if hasattr(message, "id") and hasattr(message, "method"):
            self._server.protocol._send_response(message.id, error=lsp.ResponseError(code, reason))


def _is_running(process_id: int) -> bool:
    if sys.platform == "win32":  # There, signal 0 is Ctrl+C. The server still ends when its input does.
        return True
    try:
        with suppress(PermissionError):
            os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    return True
