"""Checking and loading from Python."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from advisorlint.base.diagnostics import Level
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.results import FileResult, Report, to_finding
from advisorlint.base.wording import add_sentence
from advisorlint.config.loading import load_settings
from advisorlint.config.locating import find_config
from advisorlint.config.settings import STAGES_AFTER_THE_SCHEMA, Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_files import NothingToCheckError
from advisorlint.engine.run import Run, run
from advisorlint.loading.advisor import Advisor

if TYPE_CHECKING:
    from advisorlint.loading.roster import Roster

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

    A problem in a file is a finding. `CheckError` means that nothing could be checked.
    """
    return _check(_file_paths(paths), Files(), _flags(level, select, ignore, format, schema_only=schema_only), config)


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
    """Check `text` as if it were saved at `path`, which gives its format and its collection. Nothing is written."""
    file_path = FilePath.from_argument(path)
    files = Files({file_path: text.encode(errors="surrogatepass")})
    return _check([file_path], files, _flags(level, select, ignore, format, schema_only=schema_only), config)


def load(
    path: _Path,
    *,
    level: Level | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    format: str | None = None,
    schema_only: bool = False,
    config: _Path | None = None,
) -> Advisor[Any]:
    """Load one advisor from its file, or from the folder that holds it. The keywords are those of `check_paths`.

    Raises `LoadError` if it has an error.
    """
    file_path = FilePath.from_argument(path)
    roster = _roster([file_path], _flags(level, select, ignore, format, schema_only=schema_only), config)
    return roster.advisor_at(file_path)


def load_all(
    paths: _Path | Iterable[_Path],
    *,
    level: Level | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    format: str | None = None,
    schema_only: bool = False,
    config: _Path | None = None,
) -> tuple[Advisor[Any], ...]:
    """Load the advisors in some files and folders, sorted by path. The keywords are those of `check_paths`.

    Raises `LoadError` if any has an error. The others are then in its `advisors`.
    """
    roster = _roster(_file_paths(paths), _flags(level, select, ignore, format, schema_only=schema_only), config)
    return roster.all_advisors()


def _file_paths(paths: _Path | Iterable[_Path]) -> list[FilePath]:
    arguments = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [FilePath.from_argument(argument) for argument in arguments]


def _settings(files: Files, flags: Options, config: _Path | None) -> Settings:
    config_file = None if config is None else FilePath.from_argument(config)
    return load_settings(config_file, files, flags)


def _run(paths: list[FilePath], settings: Settings, files: Files) -> Run:
    try:
        return run(paths, settings, files)
    except NothingToCheckError as error:
        unread = None if settings.config_file else find_config(FilePath.working_folder(), files)
        if unread is None:
            raise
        hint = f"note that {unread.display} was not read; for its formats, pass it as config"
        raise CheckError(add_sentence(error.message, hint)) from None


def _check(paths: list[FilePath], files: Files, flags: Options, config: _Path | None) -> Report:
    return to_report(_run(paths, _settings(files, flags, config), files))


def _roster(paths: list[FilePath], flags: Options, config: _Path | None) -> "Roster":
    from advisorlint.loading.roster import Roster  # A program that only checks does without it.

    files = Files()
    settings = _settings(files, flags, config).replace(keeps_contents=True)
    return Roster(_run(paths, settings, files), settings, files)


def to_report(result: Run) -> Report:
    files = tuple(FileResult(**status._asdict()) for status in result.statuses())
    return Report(files=files, findings=tuple(map(to_finding, result.diagnostics)))


def _flags(
    level: Level | None, select: Iterable[str] | None, ignore: Iterable[str], format: str | None, *, schema_only: bool
) -> Options:
    return Options(
        level=level,
        select=None if select is None else _selectors(select),
        ignore=_selectors(ignore),
        format=format,
        skipped_stages=STAGES_AFTER_THE_SCHEMA if schema_only else frozenset(),
    )


def _selectors(selectors: Iterable[str]) -> tuple[str, ...]:
    return (selectors,) if isinstance(selectors, str) else tuple(selectors)
