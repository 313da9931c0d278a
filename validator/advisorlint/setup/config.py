"""Finding and reading the configuration."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from advisorlint.base.diagnostics import CheckError, DataLocation, Diagnostic
from advisorlint.base.files import Workspace, display
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.wording import format_value
from advisorlint.findings import refuse
from advisorlint.readers.document import Notation
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.setup.catalogue import has_formats
from advisorlint.setup.settings import Choices, Paths, Settings

OWN_FILE = "advisorlint.toml"
SHARED_FILE = "pyproject.toml"
_TABLE = "/tool/advisorlint"
CONFIG_SCHEMA = Schema(uri_of(os.path.join(BUNDLED, "config.schema.json")))


def candidates(folder: str) -> list[str]:
    """Where a configuration may be, the nearest first."""
    return [str(place / name) for place in (Path(folder), *Path(folder).parents) for name in (OWN_FILE, SHARED_FILE)]


def find(folder: str) -> str | None:
    return next(filter(_configures, candidates(folder)), None)


def _configures(path: str) -> bool:
    if not os.path.lexists(path) or os.path.basename(path) == OWN_FILE:
        return os.path.lexists(path)
    document = Workspace().open(path, Notation("toml"))
    # A broken pyproject.toml is our business only if it speaks of us.
    return "tool.advisorlint" in document.source.text if document.failure else bool(select(document.data, _TABLE))


def load(file: str | None, **given: Any) -> Settings:
    """The settings in a file, or the defaults, under those that are `given`. Raises `CheckError`."""
    settings = Settings(**given) if file is None else _read(os.path.abspath(file), given)
    settings.vet_flags()
    return settings


def nearest(file: str | None, **given: Any) -> Settings:
    """As `load`, but without a file it looks for one from the working folder upward."""
    return load(file or find(os.getcwd()), **given)


def _read(path: str, given: dict[str, Any]) -> Settings:
    if not os.path.lexists(path):
        raise CheckError(f"there is no configuration file {display(path)}")
    document, root = Workspace().open(path, Notation("toml")), os.path.dirname(path)
    refuse(document)
    shared = os.path.basename(path) == SHARED_FILE or select(document.data, _TABLE)
    found = select(document.data, _TABLE if shared else "")
    if not found:
        raise CheckError(f"{display(path)} has no [tool.advisorlint] table")
    base, table = found[0]
    refuse(document, schema_diagnostics(document, CONFIG_SCHEMA, base))
    refuse(document, _bad_paths(table, base, root))
    stated = {
        "file": path,
        "configured": _choices(table),
        "overrides": tuple((Paths(root, one["paths"]), _choices(one)) for one in table.get("overrides", ())),
        "exclude": Paths(root, table["exclude"]) if table.get("exclude") else None,
        "format_folders": tuple(_absolute(root, one) for one in table.get("formats", ())),
        "peers": {name: tuple(_absolute(root, one) for one in ones) for name, ones in table.get("peers", {}).items()},
        "baseline": _absolute(root, table["baseline"]) if "baseline" in table else None,
        "fail_on": table.get("fail-on", "warning"),
    }
    settings = Settings(**stated | given)
    refuse(document, _unknown_names(table, base, settings))
    return settings


def _absolute(root: str, path: str) -> str:
    return os.path.normpath(os.path.join(root, os.path.expanduser(path)))


def _choices(table: dict[str, Any]) -> Choices:
    chosen = tuple(table["select"]) if "select" in table else None
    severity = (tuple(table.get("severity", {}).items()),)
    return Choices(table.get("level"), chosen, tuple(table.get("ignore", ())), severity, table.get("format"))


def _bad_paths(table: dict[str, Any], base: DataPath, root: str) -> Iterator[Diagnostic]:
    for path, folder in select(table, "/formats/*", base):
        if not has_formats(_absolute(root, folder)):
            help_text = "name a folder that holds <name>/format.toml, by its path from this file"
            yield Diagnostic(f"there is no format in {format_value(folder)}", DataLocation(path), help_text)
    for path, pattern in [*select(table, "/exclude/*", base), *select(table, "/overrides/*/paths/*", base)]:
        if pattern.lstrip("!").startswith(("./", "../")):
            help_text = "write it as in .gitignore, where a leading / stands for this file's folder"
            yield Diagnostic(f"{format_value(pattern)} can match nothing", DataLocation(path), help_text)
        try:
            Paths(root, [pattern])
        except ValueError:
            yield Diagnostic(
                f"{format_value(pattern)} is not a valid pattern", DataLocation(path), "write it as in .gitignore"
            )


def _unknown_names(table: dict[str, Any], base: DataPath, settings: Settings) -> Iterator[Diagnostic]:
    def named(*pointers: str, key: bool = False) -> Iterator[tuple[DataLocation, str]]:
        found = (
            one for pointer in pointers for top in ("", "/overrides/*") for one in select(table, top + pointer, base)
        )
        return ((DataLocation(path, key), str(path[-1]) if key else value) for path, value in found)

    catalogue = settings.catalogue
    for at, selector in [*named("/select/*", "/ignore/*"), *named("/severity/*", key=True)]:
        if problem := catalogue.selector_problem(selector):
            yield Diagnostic(f"there is no rule {format_value(selector)}", at, problem)
    for at, name in [*named("/format"), *named("/peers/*", key=True)]:
        if problem := catalogue.name_problem(name):
            yield Diagnostic(f"there is no format {format_value(name)}", at, problem)
