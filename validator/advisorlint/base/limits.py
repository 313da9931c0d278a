"""How much of a file is read."""

from typing import Any

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.pointers import CONTAINERS
from advisorlint.base.source import Span

FILE_BYTES = 4 * 1024 * 1024
FRONTMATTER_BYTES = 256 * 1024
DEPTH = 64
VALUES = 100_000


def too_large() -> ReadError:
    return ReadError("limit", Diagnostic("the file is over 4 MiB", help="move the bulk into files of its own"))


def frontmatter_too_large() -> ReadError:
    return ReadError(
        "limit", Diagnostic("the frontmatter is over 256 KiB", help="move long text below the closing ---")
    )


def too_deep(at: Span | None = None) -> ReadError:
    return ReadError("limit", Diagnostic(f"nesting goes deeper than {DEPTH} levels", at, "flatten the structure"))


def too_many(at: Span | None = None) -> ReadError:
    message = f"the file holds over {VALUES:,} values, with any aliases written out"
    return ReadError("limit", Diagnostic(message, at, "move the bulk into files of its own"))


def enforce(data: Any) -> None:
    """Hold the limits on data from a parser that cannot be stopped part of the way."""
    level, count = [data] if type(data) in CONTAINERS else [], 0
    for _ in range(DEPTH):
        values = [child for value in level for child in (value.values() if type(value) is dict else value)]
        count += len(values)
        if count > VALUES:
            raise too_many()
        level = [value for value in values if type(value) in CONTAINERS]
        if not level:
            return
    raise too_deep()
