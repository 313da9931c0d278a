"""Checking from Python."""

import os
from collections.abc import Iterable

from advisorlint.base.diagnostics import Level, Report
from advisorlint.base.files import Workspace
from advisorlint.engine.run import Linter
from advisorlint.setup.config import load
from advisorlint.setup.settings import BEYOND_THE_SCHEMA, Choices

_Path = str | os.PathLike[str]


def check_paths(
    paths: _Path | Iterable[_Path],
    *,
    level: Level | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    format: str | None = None,
    schema_only: bool = False,
    config: _Path | None = None,
) -> Report:
    """Check files and folders, as `advisorlint check` does. A configuration is read only if `config` names it.

    A fault in a file is a finding. `CheckError` means that nothing could be checked.
    """
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return _linter(level, select, ignore, format, schema_only, config, {}).lint(os.fspath(one) for one in several)


def check_text(
    text: str,
    path: _Path,
    *,
    level: Level | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    format: str | None = None,
    schema_only: bool = False,
    config: _Path | None = None,
) -> Report:
    """Check `text` as if it were saved at `path`, which gives its format and its peers. Nothing is written."""
    buffers = {os.path.abspath(path): text.encode(errors="surrogatepass")}
    return _linter(level, select, ignore, format, schema_only, config, buffers).lint(buffers)


def _linter(
    level: Level | None,
    select: Iterable[str] | None,
    ignore: Iterable[str],
    format: str | None,
    schema_only: bool,
    config: _Path | None,
    buffers: dict[str, bytes],
) -> Linter:
    def rules(given: Iterable[str]) -> tuple[str, ...]:
        return (given,) if isinstance(given, str) else tuple(given)

    skipped = BEYOND_THE_SCHEMA if schema_only else frozenset()
    flags = Choices(level, None if select is None else rules(select), rules(ignore), (), format, skipped)
    return Linter(load(None if config is None else os.fspath(config), flags=flags), Workspace(buffers))
