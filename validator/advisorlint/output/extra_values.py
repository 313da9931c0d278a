"""Advice for a value that many files have, and that their schema rejects."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.escaping import one_line
from advisorlint.base.wording import format_count
from advisorlint.config.locating import OWN_FILE, SHARED_FILE
from advisorlint.engine.run import Run
from advisorlint.readers.keys import snake


class _Rejected(NamedTuple):
    format_id: str
    field: str  # As `extra-values` spells it.
    value: str


def extra_values_advice(result: Run) -> list[str]:
    """The lines to print, if any."""
    counts = {rejected: count for rejected, count in Counter(_rejected_values(result)).items() if count > 1}
    if not counts:
        return []
    tables: dict[str, dict[str, list[str]]] = {}
    for format_id, field, value in sorted(counts):
        tables.setdefault(format_id, {}).setdefault(field, []).append(value)
    config_file = result.settings.config_file
    values = "the same value" if len(counts) == 1 else f"{len(counts):,} values that repeat"
    lines = [
        f"{format_count(sum(counts.values()), 'finding')} are about {values}. "
        f"If your runtime accepts {'it' if len(counts) == 1 else 'them'}, "
        f"{_where_to_add(result)}:",
        "",
    ]
    if config_file is None:
        lines.append("version = 1")
    prefix = "tool.advisorlint." if config_file and config_file.name == SHARED_FILE else ""
    for format_id, fields in tables.items():
        lines.append(f"[{prefix}extra-values.{format_id}]")
        lines += [f"{_toml(field)} = {_toml(field_values)}" for field, field_values in fields.items()]
    return [*map(one_line, lines), ""]


def _where_to_add(result: Run) -> str:
    config_file = result.settings.config_file
    if config_file is None:
        return f"add this to a new {OWN_FILE}"
    if b"extra-values" in result.files.read_bytes(config_file):  # TOML allows a table and a key only once.
        return f"merge this with the extra-values in {config_file.display}"
    return f"add this to {config_file.display}"


def _rejected_values(result: Run) -> Iterator[_Rejected]:
    """Those that `extra-values` could allow."""
    formats = result.settings.catalogue.formats
    owners = {file.path: file for file in result.checked}
    for diagnostic in result.diagnostics:
        value, location = diagnostic.rejected_choice, diagnostic.location
        if value is None or diagnostic.locked or not isinstance(location, DataLocation):
            continue
        owner = owners[diagnostic.owner]
        if owner.is_private or owner.format not in result.settings.catalogue.names:
            continue
        format = formats[owner.format]
        keys = tuple(key for key in location.path if isinstance(key, str))
        converts = format.notation("").converts
        field = ".".join(snake(key) if converts(keys[:depth]) else key for depth, key in enumerate(keys))
        if keys and field.count(".") == len(keys) - 1:
            yield _Rejected(format.id, field, value)


def _toml(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)
