"""`advisorlint lsp`."""

import gc
import sys
from argparse import Namespace

from advisorlint.lsp.handlers import server
from advisorlint.lsp.loop import Loop


def main(arguments: Namespace) -> int:
    gc.freeze()  # The protocol's many types would make each full collection of garbage delay an edit.
    # A thread may still be waiting for input at the end, and Python could not then close `sys.stdin` if it used that.
    reader = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    return Loop(server, sys.stdout.buffer, arguments.clientProcessId).run(reader)
