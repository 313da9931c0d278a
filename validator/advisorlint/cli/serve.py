"""`advisorlint lsp`."""

from argparse import Namespace

from advisorlint.cli import console
from advisorlint.lsp.server import server


def run(options: Namespace) -> int:
    server.start_io()
    return console.PASS
