"""Which files there are under some paths."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Workspace
from advisorlint.setup.settings import Paths

SKIPPED = {".git", "node_modules"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


class Found(NamedTuple):
    path: str
    real: str  # With links resolved: two paths to one file have the same.
    named: bool = False


class _Stop(NamedTuple):
    path: str
    real: str
    ignores: tuple[Paths, ...]


class Walk:
    """Follows links, but enters a folder only once under each name. `wanted` is told whether the path is a link."""

    def __init__(self, workspace: Workspace, wanted: Callable[[str, bool], bool], gitignore: bool = True) -> None:
        self.closed: list[str] = []  # Folders that could not be listed.
        self._workspace = workspace
        self._wanted = wanted
        self._gitignore = gitignore
        self._visited: set[tuple[str, ...]] = set()

    def files(self, folder: str) -> Iterator[Found]:
        waiting = deque([_Stop(folder, os.path.realpath(folder), self._inherited(folder))])
        while waiting:
            stop = waiting.popleft()
            if (identity := (stop.real, *stop.path.rsplit(os.sep, 2)[1:])) not in self._visited:
                self._visited.add(identity)
                yield from self._enter(stop, waiting, is_named=stop.path == folder)

    def _enter(self, stop: _Stop, waiting: deque[_Stop], is_named: bool) -> Iterator[Found]:
        try:
            children = self._workspace.children(stop.path)
        except OSError:
            self.closed.append(stop.path)
            return
        names = {child.name for child in children}
        if names & _ENVIRONMENT_MARKS and not is_named:
            return
        ignores = (() if ".git" in names else stop.ignores) + (
            self._ignores(stop.path) if ".gitignore" in names else ()
        )
        here, really_here = os.path.join(stop.path, ""), os.path.join(stop.real, "")
        for name, is_folder, is_link in children:
            path = here + name
            wanted = self._wanted(path, is_link)
            if (
                not (wanted or is_folder)
                or name in SKIPPED
                or (ignores and _ignored(path + os.sep * is_folder, ignores))
            ):
                continue
            real = os.path.realpath(path) if is_link else really_here + name
            if wanted:
                yield Found(path, real)
            # Links wait their turn, so that a file is met by its real path first. One to a folder above is a loop.
            if is_folder and not (is_link and really_here.startswith(os.path.join(real, ""))):
                (waiting.append if is_link else waiting.appendleft)(_Stop(path, real, ignores))

    def _ignores(self, folder: str) -> tuple[Paths, ...]:
        if not self._gitignore:
            return ()
        try:
            lines = self._workspace.read(os.path.join(folder, ".gitignore")).text.split("\n")
        except ReadError:
            return ()
        valid = []
        for line in lines:
            with suppress(ValueError):  # Git passes over a bad pattern too.
                Paths(folder, [line])
                valid.append(line)
        return (Paths(folder, valid),)

    def _inherited(self, folder: str) -> tuple[Paths, ...]:
        """The .gitignore files above a folder in its repository, unless they would hide the folder that was named."""
        parents = [str(parent) for parent in Path(folder).parents]
        top = next((at for at, parent in enumerate(parents) if os.path.exists(os.path.join(parent, ".git"))), -1)
        ignores = tuple(one for parent in reversed(parents[: top + 1]) for one in self._ignores(parent))
        return () if _ignored(os.path.join(folder, "anything"), ignores) else ignores


def _ignored(path: str, ignores: tuple[Paths, ...]) -> bool:
    """The nearest .gitignore that speaks of a path decides."""
    return next((verdict for one in reversed(ignores) if (verdict := one.verdict(path)) is not None), False)
