"""`chiron registry`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from advisorlint.base.files import Workspace
from advisorlint.base.wording import join_words
from advisorlint.cli import console
from advisorlint.cli.chiron.seats import SEAT, checked, fail, folders_in, main_file
from advisorlint.engine.check_file import Inspector
from advisorlint.output.escaping import one_line
from advisorlint.setup.settings import Settings

_INSTALLED = (
    "skills",
    "~/.claude/skills",
    "~/.claude/chiron/seats",
    "~/.chiron/seats",
    ".claude/skills",
    ".chiron/seats",
)


def run(options: Namespace) -> int:
    asked = [*map(os.path.expanduser, _INSTALLED if options.installed else ()), *options.seats_dir] or ["skills"]
    seats_dirs = list({os.path.abspath(folder): folder for folder in asked if os.path.isdir(folder)}.values())
    if not seats_dirs:
        return fail(f"there is no seats folder {join_words(asked, 'or')}", options.json)
    rows = _registered(seats_dirs)
    if options.domain:
        rows = [row for row in rows if options.domain.casefold() in map(str.casefold, row["domains"])]
    print(json.dumps(rows, indent=2) if options.json else "\n".join(map(one_line, _registry_text(rows))))
    return console.PASS


def _registered(seats_dirs: list[str]) -> list[dict[str, Any]]:
    inspector = Inspector(Settings(), Workspace())

    def is_seat(folder: str) -> bool:
        identified = inspector.identify(main_file(folder) or folder, None)
        return identified is not None and identified[0] is SEAT

    rows: dict[str, dict[str, Any]] = {}
    for seat in checked(
        [one for folder in seats_dirs for one in folders_in(folder) if is_seat(one)], seats_dirs, "standard"
    ):
        row = {
            "id": seat.id,
            "display_name": next(iter(seat.field("/x-chiron/displayName")), seat.id),
            "mode": next(iter(seat.field("/x-chiron/mode")), None),
            "domains": seat.field("/x-chiron/domains/*"),
            "lint": seat.lint,
            "path": seat.path,
        }
        earlier = rows.get(seat.id)
        if earlier and os.path.dirname(earlier["path"]) == os.path.dirname(seat.path):
            rows[seat.path] = row  # In one folder it is a fault, and both are shown.
        else:
            rows[seat.id] = row | {"shadows": earlier["path"]} if earlier else row
    return list(rows.values())


def _registry_text(rows: list[dict[str, Any]]) -> Iterator[str]:
    groups: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault(next(iter(row["domains"]), "(no domain)"), []).append(row)
    for domain in sorted(groups):
        yield domain
        for row in groups[domain]:
            shadows = f", shadows {row['shadows']}" if "shadows" in row else ""
            yield f"  {row['id']:<20} {row['display_name']} ({row['mode'] or 'no mode'}, {row['lint']}{shadows})"
    yield f"{len(rows)} seat(s)"
