"""The limits on a file's size and depth, and the errors for a file that is over one."""

from typing import Any

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.pointers import CONTAINERS
from advisorlint.base.source import Span

FILE_BYTES = 4 * 1024 * 1024
FRONTMATTER_BYTES = 256 * 1024
DEPTH = 64
VALUES = 100_000


def too_large() -> ReadError:
    return ReadError("limit", Diagnostic("the file is over 4 MiB", help="move some of it into other files"))


def frontmatter_too_large() -> ReadError:
    help_text = "move long text below the closing ---"
    return ReadError("limit", Diagnostic("the frontmatter is over 256 KiB", help=help_text))


def too_deep(span: Span | None = None) -> ReadError:
    return ReadError("limit", Diagnostic(f"nesting goes deeper than {DEPTH} levels", span, "flatten the structure"))


def too_many(span: Span | None = None) -> ReadError:
    message = f"the file has over {VALUES:,} values, with any aliases expanded"
    return ReadError("limit", Diagnostic(message, span, "move some of it into other files"))


def too_much_text(span: Span) -> ReadError:
    message = "the text is over 4 MiB with its aliases expanded"
    return ReadError("limit", Diagnostic(message, span, "repeat less text through aliases"))


def enforce(data: Any) -> None:
    """Raise if parsed data is too deep or has too many values. This is for parsers that cannot be stopped early."""
    containers = [data] if type(data) in CONTAINERS else []
    count = 0
    for _ in range(DEPTH):
        values: list[Any] = []
        for container in containers:
            values += container.values() if type(container) is dict else container
        count += len(values)
        if count > VALUES:
            raise too_many()
        containers = [value for value in values if type(value) in CONTAINERS]
        if not containers:
            return
    raise too_deep()
