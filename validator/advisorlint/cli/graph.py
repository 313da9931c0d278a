"""`advisorlint graph`."""

import sys
from argparse import Namespace

from advisorlint.base.diagnostics import CheckError
from advisorlint.cli import console
from advisorlint.engine.graph import graphs
from advisorlint.engine.run import Linter
from advisorlint.output import matrix, mermaid
from advisorlint.setup import config
from advisorlint.setup.settings import Choices


def run(options: Namespace) -> int:
    settings = config.nearest(options.config, flags=Choices(select=()), baseline=None)
    found = graphs(Linter(settings), options.paths or ["."])
    if not found:
        raise CheckError("there is nothing to draw: these files are in formats that do not name each other")
    sys.stdout.write(matrix.svg(found) if options.format == "svg" else mermaid.flowchart(found))
    return console.PASS
