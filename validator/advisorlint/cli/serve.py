"""`advisorlint lsp`."""

import sys
from argparse import Namespace

from advisorlint.cli import console
from advisorlint.lsp.handlers import server


def main(arguments: Namespace) -> int:
    # The server closes its output as it ends, and the program's own is still to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return console.PASS
