"""The command line."""

import atexit
import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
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

    console.set_up_streams()
    try:
        status = _run_command(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        sys.stderr.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except Exception as error:  # Python's own status for this would read as "warnings only".
        status = console.COULD_NOT_CHECK
        with suppress(OSError):  # Standard error may be what has failed.
            console.print_error(CheckError(_describe(error)))
    console.discard_unwritten_output()
    return status


def _run_command(argv: Sequence[str]) -> int:
    if list(argv) == ["hook"]:  # It runs after every edit, and argparse would take a tenth of its time.
        from advisorlint.cli.hook.main import main as hook

        return hook()
    from advisorlint.base.errors import CheckError
    from advisorlint.cli import console
    from advisorlint.cli.arguments import parser

    try:
        arguments = parser(argv).parse_args(argv)
        module, function = arguments.run.split(":")
        status: int = getattr(import_module(f"advisorlint.cli.{module}"), function)(arguments)
    except CheckError as error:
        console.print_error(error)
        return console.COULD_NOT_CHECK
    except SystemExit as leaving:  # From argparse, whose output is still to be flushed.
        return int(leaving.code or 0)
    return status


def _describe(error: Exception) -> str:
    if not isinstance(error, OSError):
        return f"internal error: {error!r}"
    if not error.strerror:
        return str(error)
    return f"could not finish: {error.strerror.lower()}" + (f": {error.filename}" if error.filename else "")
