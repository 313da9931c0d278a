"""The command line."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    # Imports and checks make many small objects and few cycles, so collecting often is wasted time. That goes for
    # the collection at exit too, which skips frozen objects.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from advisorlint.base.errors import CheckError
    from advisorlint.cli import console
    from advisorlint.cli.arguments import parser

    console.use_utf8()
    if argv is None:
        argv = sys.argv[1:]
    try:
        arguments = parser(argv).parse_args(argv)
        module, function = arguments.run.split(":")
        try:
            status: int = getattr(import_module(f"advisorlint.cli.{module}"), function)(arguments)
        except CheckError as error:
            console.print_error(error)
            status = console.COULD_NOT_CHECK
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        return _PIPE_CLOSED
    except Exception as error:  # Python's own status for this would read as "warnings only".
        console.print_error(CheckError(str(error) if isinstance(error, OSError) else f"internal error: {error!r}"))
        return console.COULD_NOT_CHECK
    return status
