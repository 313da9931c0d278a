"""The server's life: reading messages, working between them, and ending as the protocol says."""

import json
import os
import sys
import time
from contextlib import suppress
from queue import Empty
from threading import Event, Thread
from typing import Any, BinaryIO, cast

from lsprotocol import types as lsp
from pygls import io_
from pygls.exceptions import JsonRpcException

from advisorlint.lsp.server import Server
from advisorlint.lsp.workspace_process import Reply

_POLL_SECONDS = 1.0  # Not every editor reports changes on disk, and none does outside its own folder.
_END_OF_INPUT = object()
_INVALID_JSON = object()


class _Forwarder:
    """Stands in for the protocol in the thread that reads, so that every message is handled in the main thread."""

    def __init__(self, server: Server) -> None:
        self._inbox = server.inbox

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """It is decoded later, where a failure can be answered."""
        return data

    def handle_message(self, data: Any) -> None:
        self._inbox.put(data)

    def handle_invalid_json(self, error: Exception, source: object) -> None:
        self._inbox.put(_INVALID_JSON)


class Loop:
    """pygls has a loop of its own, but it loses the exit status and cannot end while it waits for input."""

    def __init__(self, server: Server, writer: BinaryIO, client_process_id: int | None) -> None:
        self._server = server
        self._writer = io_.StdoutWriter(writer)
        self._client_process_id = client_process_id
        self._is_initialized = False
        self._is_shut_down = False
        self._has_ended = False
        self._next_poll = 0.0

    def run(self, reader: BinaryIO) -> int:
        """Serve until the client leaves. The exit status is 0 if it has asked for a shutdown, or else 1."""
        self._server.protocol.set_writer(self._writer)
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
        forwarder = _Forwarder(self._server)
        try:
            io_.run(Event(), reader, cast(Any, forwarder), error_handler=forwarder.handle_invalid_json)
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
        if message is _END_OF_INPUT:
            self._has_ended = True
        elif message is _INVALID_JSON:
            self._send_error(None, lsp.ErrorCodes.ParseError, "the message is not JSON")
        elif isinstance(message, Reply):
            self._server.receive(message)
        elif isinstance(message, dict):
            self._handle_message(message)
        else:
            self._send_error(None, lsp.ErrorCodes.InvalidRequest, "the message is not a JSON object")

    def _handle_message(self, message: dict[str, Any]) -> None:
        method = message.get("method")
        if method == lsp.EXIT:
            self._has_ended = True
        elif message.get("jsonrpc") != "2.0" or not isinstance(method, str):
            self._reject(message, lsp.ErrorCodes.InvalidRequest, 'a request needs "jsonrpc": "2.0" and a method')
        elif method.startswith("$/") and "id" not in message:
            return  # These are optional. A request has been answered by the time that its cancellation is read.
        elif self._is_shut_down:
            self._reject(message, lsp.ErrorCodes.InvalidRequest, "the server has been shut down")
        elif method == lsp.INITIALIZE and self._is_initialized:
            self._reject(message, lsp.ErrorCodes.InvalidRequest, "the server has been initialized already")
        elif method != lsp.INITIALIZE and not self._is_initialized:
            self._reject(message, lsp.ErrorCodes.ServerNotInitialized, "the server has not been initialized")
        else:
            self._dispatch(message)

    def _dispatch(self, message: dict[str, Any]) -> None:
        try:
            decoded = self._server.protocol.structure_message(message)
        except JsonRpcException:
            self._reject(message, lsp.ErrorCodes.InvalidParams, f"the parameters of {message['method']} are not valid")
            return
        if decoded.method == lsp.INITIALIZE:
            self._is_initialized = True
            self._watch_client(decoded.params.process_id)
        self._is_shut_down = decoded.method == lsp.SHUTDOWN
        self._server.protocol.handle_message(decoded)
        self._forget_finished_handlers()

    def _forget_finished_handlers(self) -> None:
        """pygls keeps a future for each notification for ever, and has no public way to drop it."""
        futures = self._server.protocol._request_futures
        for message_id in [message_id for message_id, future in futures.items() if future.done()]:
            del futures[message_id]

    def _watch_client(self, process_id: int | None) -> None:
        # From inside a container, the editor's process cannot be seen at all.
        if not self._client_process_id and process_id and _is_running(process_id):
            self._client_process_id = process_id

    def _reject(self, message: dict[str, Any], code: lsp.ErrorCodes, reason: str) -> None:
        """Answer a request with an error. Any other message is dropped."""
        if "id" in message and "result" not in message and "error" not in message:
            self._send_error(message["id"], code, reason)

    def _send_error(self, request_id: Any, code: lsp.ErrorCodes, reason: str) -> None:
        """Written here, as pygls has no public way to answer a request that it has not handled."""
        body = json.dumps({"jsonrpc": "2.0", "id": request_id, "error": {"code": code.value, "message": reason}})
        self._writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())


def _is_running(process_id: int) -> bool:
    if sys.platform == "win32":  # There, signal 0 is Ctrl+C. The server still ends when its input does.
        return True
    try:
        with suppress(PermissionError):
            os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    return True
