"""Seats and their findings, in Chiron's terms."""

import json
import os
from typing import Any, NamedTuple, TextIO

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Level
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.cli import console
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.workers import usable_cores
from advisorlint.engine.run import run
from advisorlint.formats.catalogue import bundled
from advisorlint.output.text import with_help
from advisorlint.readers.document import read_document

SEAT_FORMAT = bundled().format("chiron-seat")
_UNREADABLE_RULES = ("unreadable", "limit")  # They have no code, and such a file must not pass.


class SeatFinding(NamedTuple):
    """Its fields are the keys of Chiron's JSON."""

    rule: str
    level: str
    message: str


class Seat(NamedTuple):
    id: str
    path: str  # Its folder, as the user spelt it.
    findings: list[SeatFinding]
    data: Any = None

    @property
    def lint(self) -> str:
        if any(finding.level == "error" for finding in self.findings):
            return "fail"
        return "warn" if self.findings else "pass"

    def texts(self, pointer: str) -> list[str]:
        return [value for _, value in select(self.data, pointer) if isinstance(value, str)]

    def text(self, pointer: str) -> str | None:
        return next(iter(self.texts(pointer)), None)


def skill_file(folder: str, files: Files) -> FilePath | None:
    return next(iter(files.find(FilePath.from_argument(folder), "SKILL.md", any_case=True)), None)


def skill_folders(seats_dir: str, files: Files) -> list[str]:
    names = files.listing(FilePath.from_argument(seats_dir))
    folders = [os.path.join(seats_dir, name) for name in names if not name.startswith(".")]
    return [folder for folder in folders if skill_file(folder, files)]


def check_seats(folders: list[str], seats_dirs: list[str], level: Level, files: Files) -> list[Seat]:
    paths = {folder: skill_file(folder, files) for folder in folders}
    diagnostics = _diagnostics_by_file(list(filter(None, paths.values())), _settings(seats_dirs, level), files)
    seats = []
    for folder, path in paths.items():
        if path is None:
            finding = SeatFinding("L2", "error", "there is no SKILL.md here")
            seats.append(Seat(FilePath.absolute(folder).name, folder, [finding]))
        else:
            seats.append(_seat(folder, path, diagnostics[path], files))
    return seats


def _settings(seats_dirs: list[str], level: Level) -> Settings:
    without_code = [rule.id for rule in SEAT_FORMAT.rules.values() if not rule.code]
    ignored = tuple(rule_id for rule_id in without_code if rule_id not in _UNREADABLE_RULES)
    flags = Options(level=level, ignore=ignored, format=SEAT_FORMAT.id)
    peers = {SEAT_FORMAT.id: tuple(map(FilePath.from_argument, seats_dirs))}
    return Settings(catalogue=bundled(), flags=flags, peers=peers, use_gitignore=False)


def _diagnostics_by_file(paths: list[FilePath], settings: Settings, files: Files) -> dict[FilePath, list[Diagnostic]]:
    by_file: dict[FilePath, list[Diagnostic]] = {}
    # A run reports only once what the names of a linked seat share, and here each name gets a full row.
    while waiting := {files.real_path(path): path for path in paths if path not in by_file}:
        result = run(list(waiting.values()), settings, files, jobs=usable_cores())
        by_file |= {file.path: [] for file in result.checked}
        for diagnostic in result.diagnostics:
            by_file[diagnostic.owner].append(diagnostic)
    return by_file


def _seat(folder: str, path: FilePath, diagnostics: list[Diagnostic], files: Files) -> Seat:
    data = read_document(files, path, SEAT_FORMAT.notation(path)).data
    seat = Seat(FilePath.absolute(folder).name, folder, list(map(_seat_finding, diagnostics)), data)
    name = seat.text("/name")
    return seat if name is None or any(map(_rejects_name, diagnostics)) else seat._replace(id=name)


def _rejects_name(diagnostic: Diagnostic) -> bool:
    location = diagnostic.location
    return diagnostic.rule == "schema" and isinstance(location, DataLocation) and location.path == ("name",)


def _seat_finding(diagnostic: Diagnostic) -> SeatFinding:
    region = diagnostic.region
    return SeatFinding(
        rule=diagnostic.code or "L2",
        level="error" if diagnostic.severity == "error" else "warn",
        message=f"{region.path.name}:{region.start.line}: {with_help(diagnostic, '; ')}",
    )


def fail(message: str, *, json_stream: TextIO | None) -> int:
    """Report an error as text, or else as JSON on the stream that Chiron's script uses."""
    if json_stream:
        console.print_line(json.dumps({"error": message}), json_stream)
    else:
        console.note(f"advisorlint: {message}")
    return console.ERRORS
