"""Seats and their findings, in Chiron's terms."""

import json
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Finding, Level
from advisorlint.base.files import Folder, Workspace, display
from advisorlint.base.pointers import select
from advisorlint.cli import console
from advisorlint.engine.run import Linter
from advisorlint.engine.workers import usable_cores
from advisorlint.output.text import with_help
from advisorlint.setup.catalogue import bundled
from advisorlint.setup.settings import Choices, Settings

SEAT = bundled().format("chiron-seat")


class Note(NamedTuple):
    rule: str
    level: str
    message: str


class Seat(NamedTuple):
    id: str
    path: str
    notes: list[Note]
    data: Any = None

    @property
    def lint(self) -> str:
        return "fail" if any(note.level == "error" for note in self.notes) else "warn" if self.notes else "pass"

    def field(self, pointer: str) -> list[str]:
        return [value for _, value in select(self.data, pointer) if isinstance(value, str)]


def main_file(folder: str) -> str | None:
    found = Folder(Workspace(), os.path.abspath(folder)).matching("SKILL.md", any_case=True)
    return found[0] if found else None


def folders_in(seats_dir: str) -> list[str]:
    names = Folder(Workspace(), os.path.abspath(seats_dir)).names
    paths = (os.path.join(seats_dir, name) for name in names if not name.startswith("."))
    return [path for path in paths if main_file(path)]


def _note(finding: Finding) -> Note:
    # A file that cannot be read has no code of its own, and must not pass.
    place = f"{os.path.basename(finding.path)}:{finding.line}"
    return Note(
        finding.code or "L2", "error" if finding.severity == "error" else "warn", f"{place}: {with_help(finding, '; ')}"
    )


def checked(folders: list[str], seats_dirs: list[str], level: Level) -> Iterator[Seat]:
    peers = {SEAT.id: tuple(map(os.path.abspath, seats_dirs))}
    uncoded = (id for id, rule in SEAT.rules.items() if not rule.code and id not in ("unreadable", "limit"))
    linter = Linter(Settings(flags=Choices(level, ignore=tuple(uncoded), format=SEAT.id), peers=peers))
    files = {folder: main_file(folder) for folder in folders}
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
            yield Seat(name, folder, [Note("L2", "error", "there is no SKILL.md here")])
            continue
        findings, data = found[display(path)], Workspace().open(path, SEAT.notation(path)).data
        seat = Seat(name, folder, list(map(_note, findings)), data)
        is_valid = not any(finding.rule == "schema" and finding.pointer == "/name" for finding in findings)
        yield seat._replace(id=seat.field("/name")[0]) if is_valid and seat.field("/name") else seat


def fail(message: str, as_json: bool) -> int:
    if as_json:
        print(json.dumps({"error": message}))
    else:
        console.note(f"advisorlint: {message}")
    return console.ERRORS
