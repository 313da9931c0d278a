"""`chiron lint` and `chiron registry`: the command lines and output shapes of Chiron's own two scripts."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.cli import console
from advisorlint.config.settings import Choices, Settings
from advisorlint.diagnostics import Finding, Level
from advisorlint.engine.linter import Linter
from advisorlint.engine.workers import usable_cores
from advisorlint.formats.catalogue import bundled
from advisorlint.phrasing import listed
from advisorlint.pointers import select
from advisorlint.reporters.escaping import one_line
from advisorlint.reporters.text import with_help
from advisorlint.workspace import Folder, Workspace, display

_SEAT = bundled().format("chiron-seat")
_ROUTER = "chiron"
_INSTALLED = (
    "skills",
    "~/.claude/skills",
    "~/.claude/chiron/seats",
    "~/.chiron/seats",
    ".claude/skills",
    ".chiron/seats",
)


class _Note(NamedTuple):
    rule: str
    level: str
    message: str


class _Seat(NamedTuple):
    id: str
    path: str
    notes: list[_Note]
    data: Any = None

    @property
    def lint(self) -> str:
        return "fail" if any(note.level == "error" for note in self.notes) else "warn" if self.notes else "pass"

    def field(self, pointer: str) -> list[str]:
        return [value for _, value in select(self.data, pointer) if isinstance(value, str)]


def _main_file(folder: str) -> str | None:
    found = Folder(Workspace(), os.path.abspath(folder)).matching("SKILL.md", any_case=True)
    return found[0] if found else None


def _folders_in(seats_dir: str) -> list[str]:
    names = Folder(Workspace(), os.path.abspath(seats_dir)).names
    paths = (os.path.join(seats_dir, name) for name in names if not name.startswith("."))
    return [path for path in paths if _main_file(path)]


def _note(finding: Finding) -> _Note:
    # A file that cannot be read has no code of its own, and must not pass.
    place = f"{os.path.basename(finding.path)}:{finding.line}"
    return _Note(finding.code or "L2", finding.severity.removesuffix("ing"), f"{place}: {with_help(finding, '; ')}")


def _seats(folders: list[str], seats_dirs: list[str], level: Level) -> Iterator[_Seat]:
    peers = {_SEAT.id: tuple(map(os.path.abspath, seats_dirs))}
    uncoded = (id for id, rule in _SEAT.rules.items() if not rule.code and id not in ("unreadable", "limit"))
    linter = Linter(Settings(flags=Choices(level, ignore=tuple(uncoded), format=_SEAT.id), peers=peers))
    files = {folder: _main_file(folder) for folder in folders}
    found: dict[str, list[Finding]] = {}
    # A run checks a linked seat under one of its names, and here each name gets a row.
    while waiting := [path for path in files.values() if path and display(path) not in found]:
        report = linter.lint(waiting, usable_cores())
        found |= {file.path: [] for file in report.files}
        for finding in report.findings:
            found[finding._owner].append(finding)
    for folder, path in files.items():
        name = os.path.basename(os.path.abspath(folder))
        if path is None:
            yield _Seat(name, folder, [_Note("L2", "error", "there is no SKILL.md here")])
            continue
        findings, data = found[display(path)], Workspace().open(path, _SEAT.notation(path)).data
        seat = _Seat(name, folder, list(map(_note, findings)), data)
        is_valid = not any(finding.rule == "schema" and finding.pointer == "/name" for finding in findings)
        yield seat._replace(id=seat.field("/name")[0]) if is_valid and seat.field("/name") else seat


def _fail(message: str, as_json: bool) -> int:
    if as_json:
        print(json.dumps({"error": message}))
    else:
        console.note(f"advisorlint: {message}")
    return console.ERRORS


def _named_folder(seat: str, seats_dir: str) -> str:
    if os.path.isfile(seat):
        return os.path.dirname(seat) or "."
    by_id = os.path.join(seats_dir, seat)
    return os.path.normpath(by_id if not _main_file(seat) and os.path.isdir(by_id) else seat)


def lint(options: Namespace) -> int:
    as_json = options.format == "json"
    if not options.paths and not options.all:
        options.parser.error("name a seat, or use --all")
    if options.all and not os.path.isdir(options.seats_dir):
        return _fail(f"there is no seats folder {options.seats_dir}", as_json)
    folders = [_named_folder(seat, options.seats_dir) for seat in options.paths]
    if options.all:
        folders += (os.path.normpath(one) for one in _folders_in(options.seats_dir) if os.path.basename(one) != _ROUTER)
    if not folders:
        return _fail(f"there is no seat in {options.seats_dir}", as_json)
    unique = list({os.path.abspath(folder): folder for folder in folders}.values())
    seats = _with_duplicates(list(_seats(unique, [options.seats_dir], options.level)))
    if as_json:
        rows = [
            {"id": one.id, "path": one.path, "lint": one.lint, "findings": [note._asdict() for note in one.notes]}
            for one in seats
        ]
        print(json.dumps(rows, indent=2))
    else:
        print(*map(one_line, _lint_text(seats, options.explain)), sep="\n")
    return max(("pass", "warn", "fail").index(seat.lint) for seat in seats)


def _with_duplicates(seats: list[_Seat]) -> list[_Seat]:
    """Here L3 compares the seats that were given, and not those that share a folder."""
    paths: dict[str, list[str]] = {}
    for seat in seats:
        for name in seat.field("/name"):
            paths.setdefault(name, []).append(seat.path)
    for seat in seats:
        seat.notes[:] = [note for note in seat.notes if note.rule != "L3"]
        for name in seat.field("/name"):
            if others := [path for path in paths[name][:5] if path != seat.path]:
                seat.notes.append(_Note("L3", "error", f"the id {name} is also used by {listed(others)}"))
    return seats


def _lint_text(seats: list[_Seat], explain: bool) -> Iterator[str]:
    descriptions = {rule.code: rule for rule in _SEAT.rules.values() if rule.id != "key-case"} | {
        "L2": _SEAT.rules["schema"]
    }
    for seat in seats:
        yield f"{seat.lint.upper()}  [{seat.id}] {seat.path}"
        for note in seat.notes:
            yield f"      {note.rule} {note.level}: {note.message}"
            if explain:
                yield f"        {descriptions[note.rule].summary}. {descriptions[note.rule].why}"
    passed, warned, failed = (sum(seat.lint == verdict for seat in seats) for verdict in ("pass", "warn", "fail"))
    yield f"{len(seats)} seat(s): {passed} pass, {warned} warn, {failed} fail"


def registry(options: Namespace) -> int:
    asked = [*map(os.path.expanduser, _INSTALLED if options.installed else ()), *options.seats_dir] or ["skills"]
    seats_dirs = list({os.path.abspath(folder): folder for folder in asked if os.path.isdir(folder)}.values())
    if not seats_dirs:
        return _fail(f"there is no seats folder {listed(asked, 'or')}", options.json)
    rows = _registered(seats_dirs)
    if options.domain:
        rows = [row for row in rows if options.domain.casefold() in map(str.casefold, row["domains"])]
    print(json.dumps(rows, indent=2) if options.json else "\n".join(map(one_line, _registry_text(rows))))
    return console.PASS


def _registered(seats_dirs: list[str]) -> list[dict[str, Any]]:
    inspector = Linter(Settings()).inspector

    def is_seat(folder: str) -> bool:
        identified = inspector.identify(_main_file(folder) or folder, None)
        return identified is not None and identified[0] is _SEAT

    rows: dict[str, dict[str, Any]] = {}
    for seat in _seats(
        [one for folder in seats_dirs for one in _folders_in(folder) if is_seat(one)], seats_dirs, "standard"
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
