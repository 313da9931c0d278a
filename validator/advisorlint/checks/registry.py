"""Checks by name."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from advisorlint.base.diagnostics import Diagnostic

# The first two need no data. A `collection` check takes a `Peer`, and every other a `Subject`.
Stage = Literal["reading", "path", "schema", "document", "folder", "collection"]
_Function = TypeVar("_Function", bound=Callable[..., Iterable[Diagnostic]])


class Check(NamedTuple):
    name: str
    stage: Stage
    run: Callable[..., Iterable[Diagnostic]]
    public: bool  # Whether users' manifests may name it, which makes its name and options a promise.


CHECKS: dict[str, Check] = {}


def check(stage: Stage = "document", public: bool = True) -> Callable[[_Function], _Function]:
    """Offer a function to manifests under its name in kebab-case. A rule's options are its keyword arguments."""

    def register(function: _Function) -> _Function:
        name = function.__name__.replace("_", "-")
        CHECKS[name] = Check(name, stage, function, public)
        return function

    return register
