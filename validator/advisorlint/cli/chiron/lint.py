"""`chiron lint`."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.cli import console
from advisorlint.cli.chiron.seats import SEAT_FORMAT, Seat, SeatFinding, check_seats, fail, skill_file, skill_folders
from advisorlint.disk.files import Files

_ROUTER = "chiron"
_EXIT_STATUSES = {"pass": console.PASS, "warn": console.WARNINGS, "fail": console.ERRORS}
_DUPLICATES_SHOWN = 5


def main(arguments: Namespace) -> int:
    as_json = arguments.format == "json"
    json_stream = sys.stdout if as_json else None
    if not arguments.paths and not arguments.all:
        arguments.parser.error("name a seat, or use --all")
    if arguments.all and not os.path.isdir(arguments.seats_dir):
        return fail(f"there is no seats folder {arguments.seats_dir}", json_stream=json_stream)
    files = Files()
    folders = _seat_folders(arguments, files)
    if not folders:
        return fail(f"there is no seat in {arguments.seats_dir}", json_stream=json_stream)
    seats = _with_duplicate_ids(check_seats(folders, [arguments.seats_dir], arguments.level, files))
    if as_json:
        console.write(json.dumps([_json_row(seat) for seat in seats], indent=2) + "\n")
    else:
        for line in _text_lines(seats, explain=arguments.explain):
            console.print_line(line)
    return max(_EXIT_STATUSES[seat.lint] for seat in seats)


def _seat_folders(arguments: Namespace, files: Files) -> list[str]:
    folders = [_folder_of(seat, arguments.seats_dir, files) for seat in arguments.paths]
    if arguments.all:
        all_folders = map(os.path.normpath, skill_folders(arguments.seats_dir, files))
        folders += [folder for folder in all_folders if os.path.basename(folder) != _ROUTER]
    return list({FilePath.from_argument(folder): folder for folder in folders}.values())


def _folder_of(seat: str, seats_dir: str, files: Files) -> str:
    """A seat is given as a file, a folder or an id."""
    if os.path.isfile(seat):
        return os.path.dirname(seat) or "."
    by_id = os.path.join(seats_dir, seat)
    return os.path.normpath(by_id if not skill_file(seat, files) and os.path.isdir(by_id) else seat)


def _with_duplicate_ids(seats: list[Seat]) -> list[Seat]:
    """Here L3 compares the seats that were given, and not those that share a folder."""
    paths_by_name: dict[str, list[str]] = {}
    for seat in seats:
        for name in seat.texts("/name"):
            paths_by_name.setdefault(name, []).append(seat.path)
    results = []
    for seat in seats:
        findings = [finding for finding in seat.findings if finding.rule != "L3"]
        for name in seat.texts("/name"):
            if others := [path for path in paths_by_name[name][:_DUPLICATES_SHOWN] if path != seat.path]:
                findings.append(SeatFinding("L3", "error", f"the id {name} is also used by {join_words(others)}"))
        results.append(seat._replace(findings=findings))
    return results


def _json_row(seat: Seat) -> dict[str, Any]:
    findings = [finding._asdict() for finding in seat.findings]
    return {"id": seat.id, "path": seat.path, "lint": seat.lint, "findings": findings}


def _text_lines(seats: list[Seat], *, explain: bool) -> Iterator[str]:
    rules_by_code = {rule.code: rule for rule in SEAT_FORMAT.rules.values()}
    rules_by_code["L2"] = SEAT_FORMAT.rules["schema"]  # Several rules share this code.
    for seat in seats:
        yield f"{seat.lint.upper()}  [{seat.id}] {seat.path}"
        for finding in seat.findings:
            yield f"      {finding.rule} {finding.level}: {finding.message}"
            if explain:
                rule = rules_by_code[finding.rule]
                yield f"        {rule.summary}. {rule.why}"
    counts = Counter(seat.lint for seat in seats)
    yield f"{len(seats)} seat(s): {counts['pass']} pass, {counts['warn']} warn, {counts['fail']} fail"
