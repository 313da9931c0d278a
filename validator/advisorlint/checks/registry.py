"""How a function becomes a check, and what it can declare to the engine."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, Literal, TypeVar

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.source import Span
from advisorlint.disk.files import Files
from advisorlint.readers.document import Document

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

    The engine calls `run` later, as it calls a `collection` check. It may be sent to another process first, so make
    it a `partial` of a module's function and small values.
    """

    run: Callable[..., Iterable[Diagnostic]]


CheckFunction = Callable[..., Iterable[Diagnostic | Deferred]]
_Function = TypeVar("_Function", bound=CheckFunction)


# Where a Markdown file repeats a name: around a reference to it, or with no reference, as the name of its own advisor.
FindMentions = Callable[[Document, str, Span | None], Iterable[Span]]


class Check(Record):
    name: str
    run: CheckFunction
    stage: Stage
    public: bool  # Whether users' manifests may name it, which makes its name and options a promise.
    needs_one_of: tuple[str, ...]  # Optional options, of which a rule must give at least one.
    needs_one_path: bool  # Whether a file with several paths passes if one that it is installed under does.
    # Takes a file's path and the options, and gives the path of its copy. What the two share is reported once.
    copy_of: Callable[..., FilePath | None] | None
    find_mentions: FindMentions | None  # A rename changes these too.
    # Takes a target's name, its collection and the options, and gives the files that a rename moves with it.
    files_named_after: Callable[..., Iterable[FilePath]] | None

    @property
    def options(self) -> dict[str, Any]:
        """The annotations of its keyword-only parameters."""
        code = self.run.__code__
        names = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        return {name: self.run.__annotations__[name] for name in names}


_REGISTERED: dict[str, Check] = {}
MODULES_PATH = FilePath.absolute(__file__).parent.child("modules.json")


def check(
    stage: Stage = "document",
    *,
    public: bool = False,
    needs_one_of: tuple[str, ...] = (),
    needs_one_path: bool = False,
    copy_of: Callable[..., FilePath | None] | None = None,
    find_mentions: FindMentions | None = None,
    files_named_after: Callable[..., Iterable[FilePath]] | None = None,
) -> Callable[[_Function], _Function]:
    """Offer a function to manifests under its name in kebab-case. `Check` explains the arguments.

    Its keyword-only parameters are a rule's options, with the types in `options.py`. Its docstring describes them.
    """

    def register(function: _Function) -> _Function:
        name = function.__name__.replace("_", "-")
        if name in _REGISTERED:
            raise ValueError(f"there are two checks named {name}")
        _reject_undeclared_options(function, stage)
        _REGISTERED[name] = Check(
            name=name,
            run=function,
            stage=stage,
            public=public,
            needs_one_of=needs_one_of,
            needs_one_path=needs_one_path,
            copy_of=copy_of,
            find_mentions=find_mentions,
            files_named_after=files_named_after,
        )
        return function

    return register


def _reject_undeclared_options(function: CheckFunction, stage: Stage) -> None:
    code = function.__code__
    if code.co_argcount > (2 if stage == "collection" else 1):
        raise TypeError(f"{function.__name__} needs a * before its options")
    for name in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
        annotation = function.__annotations__.get(name)
        if annotation is None or isinstance(annotation, str):
            raise TypeError(f"{function.__name__} needs a type for {name} that is not quoted or postponed")


def find_check(name: str) -> Check:
    """Imports only its own module, if `make generate` has listed it. Importing all takes a tenth of a small run."""
    if name not in _REGISTERED and name in _listed_modules():
        with suppress(ModuleNotFoundError):  # It has moved since.
            import_module(_listed_modules()[name])
    return _REGISTERED.get(name) or all_checks()[name]


@cache
def _listed_modules() -> dict[str, str]:
    modules: dict[str, str] = json.loads(Files().read_bytes(MODULES_PATH))
    return modules


def list_modules() -> str:
    modules = {name: check.run.__module__ for name, check in sorted(all_checks().items())}
    return json.dumps(modules, indent=1) + "\n"


@cache
def all_checks() -> dict[str, Check]:
    """The checks of every module in a folder beside this file, by name."""
    top = FilePath.absolute(__file__).parent
    for path in Files().find(top, "*/*.py"):
        module = path.relative_to(top).removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        import_module(f"{__package__}.{module}")  # Importing a module registers its checks.
    return _REGISTERED
