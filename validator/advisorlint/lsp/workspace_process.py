"""The server's end of the process that checks the workspace."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from advisorlint.lsp.session import EditorState
from advisorlint.lsp.workspace_check import FileDiagnostics, Finished

# -P keeps the working folder, which is the user's workspace, off the import path.
_COMMAND = [sys.executable, "-P", "-c", "from advisorlint.lsp.workspace_check import main; main()"]


class Stopped(NamedTuple):
    """The process has ended without being asked to."""

    status: int


Reply = FileDiagnostics | Finished | Stopped


class WorkspaceProcess:
    """`deliver` gets each reply, in another thread."""

    def __init__(self, deliver: Callable[[Reply], None]) -> None:
        self._deliver = deliver
        self._requests: SimpleQueue[EditorState] = SimpleQueue()
        self._process = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        Thread(target=self._converse, daemon=True).start()

    def check(self, state: EditorState) -> None:
        self._requests.put(state)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _converse(self) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            while True:
                pickle.dump(self._requests.get(), requests)
                requests.flush()
                while not isinstance(reply := pickle.load(replies), Finished):
                    self._deliver(reply)
                self._deliver(reply)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._deliver(Stopped(self._process.wait()))
