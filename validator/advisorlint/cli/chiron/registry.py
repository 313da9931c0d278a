"""`chiron registry`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.cli import console
from advisorlint.cli.chiron.seats import SEAT_FORMAT, Seat, check_seats, fail, skill_file, skill_folders
from advisorlint.disk.files import Files
from advisorlint.engine.discovery.detection import detect_format
from advisorlint.formats.catalogue import bundled

_INSTALL_FOLDERS = (
    "skills",
    "~/.claude/skills",
    "~/.claude/chiron/seats",
    "~/.chiron/seats",
    ".claude/skills",
    ".chiron/seats",
)
Row = dict[str, Any]  # One seat, with the keys of Chiron's JSON.


def main(arguments: Namespace) -> int:
    installed = [os.path.expanduser(folder) for folder in _INSTALL_FOLDERS] if arguments.installed else []
    asked_for = [*installed, *arguments.seats_dir] or ["skills"]
    existing = {FilePath.from_argument(folder): folder for folder in asked_for if os.path.isdir(folder)}
    if not existing:
        message = f"there is no seats folder {join_words(asked_for, 'or')}"
        return fail(message, json_stream=sys.stderr if arguments.json else None)
    rows = _registry(list(existing.values()), Files())
    if arguments.domain:
        rows = [row for row in rows if arguments.domain.casefold() in map(str.casefold, row["domains"])]
    if arguments.json:
        console.write(json.dumps(rows, indent=2) + "\n")
    else:
        for line in _text_lines(rows):
            console.print_line(line)
    return console.PASS


def _registry(seats_dirs: list[str], files: Files) -> list[Row]:
    folders = [folder for seats_dir in seats_dirs for folder in skill_folders(seats_dir, files)]
    seat_folders = [folder for folder in folders if _is_seat(folder, files)]
    rows: dict[str, Row] = {}
    for seat in check_seats(seat_folders, seats_dirs, "standard", files):
        earlier = rows.get(seat.id)
        if earlier is None:
            rows[seat.id] = _row(seat)
        elif os.path.dirname(earlier["path"]) == os.path.dirname(seat.path):
            rows[seat.path] = _row(seat)  # Within one folder it is an error and not shadowing, so both are shown.
        else:
            rows[seat.id] = _row(seat) | {"shadows": earlier["path"]}
    return list(rows.values())


def _is_seat(folder: str, files: Files) -> bool:
    path = skill_file(folder, files)
    detection = detect_format(path, bundled(), files) if path else None
    return detection is not None and detection.format is SEAT_FORMAT


def _row(seat: Seat) -> Row:
    return {
        "id": seat.id,
        "display_name": seat.text("/x-chiron/displayName"),
        "mode": seat.text("/x-chiron/mode"),
        "domains": seat.texts("/x-chiron/domains/*"),
        "lint": seat.lint,
        "path": seat.path,
    }


def _text_lines(rows: list[Row]) -> Iterator[str]:
    by_first_domain: dict[str, list[Row]] = {}
    for row in rows:
        by_first_domain.setdefault(next(iter(row["domains"]), "(untagged)"), []).append(row)
    for domain in sorted(by_first_domain):
        yield f"{domain}:"
        yield from map(_text_line, by_first_domain[domain])


def _text_line(row: Row) -> str:
    columns = [
        row["id"].ljust(14),
        (row["display_name"] or "?").ljust(32),
        (row["mode"] or "?").ljust(8),
        f"lint:{row['lint']}".ljust(10),
        f"[{', '.join(row['domains'])}]",
    ]
    shadows = f"  (shadows {row['shadows']})" if "shadows" in row else ""
    return f"  {' '.join(columns)}{shadows}"
