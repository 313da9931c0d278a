"""How a function becomes a check."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.records import Record

# What a check needs, which decides when it is skipped:
#   reading     what the reader found; runs even if the file does not parse
#   path        the file's name; runs even if the file does not parse
#   schema      the data and the schema; the last stage that `--schema-only` runs
#   document    the file's own text and data
#   folder      the files beside it
#   collection  other files of its kind; the function takes a `FileSummary` and its `Collection`, not a `FileContext`
Stage = Literal["reading", "path", "schema", "document", "folder", "collection"]


class Deferred(Record):
    """What a check of one file yields for a step that needs the other files. It saves reading the file again.

    The engine calls `run` later, with a `FileSummary` and its `Collection`. It may be sent to another process first,
    so make it a `partial` of a module's function and small values.
    """

    run: Callable[..., Iterable[Diagnostic]]


CheckFunction = Callable[..., Iterable[Diagnostic | Deferred]]
_Function = TypeVar("_Function", bound=CheckFunction)


class Check(Record):
    name: str
    stage: Stage
    run: CheckFunction
    public: bool  # Whether users' manifests may name it, which makes its name and options a promise.
    needs_one_path: bool  # Whether a file with several paths passes if one that it is installed under does.


REGISTERED: dict[str, Check] = {}  # Those in the modules that have been imported so far.


def check(
    stage: Stage = "document", *, public: bool = True, needs_one_path: bool = False
) -> Callable[[_Function], _Function]:
    """Offer a function to manifests under its name in kebab-case. A rule's options are its keyword arguments."""

    def register(function: _Function) -> _Function:
        name = _check_name(function)
        REGISTERED[name] = Check(name=name, stage=stage, run=function, public=public, needs_one_path=needs_one_path)
        return function

    return register


def _check_name(function: CheckFunction) -> str:
    return function.__name__.replace("_", "-")
