"""`chiron lint`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator

from advisorlint.base.wording import join_words
from advisorlint.cli.chiron.seats import SEAT, Note, Seat, checked, fail, folders_in, main_file
from advisorlint.output.escaping import one_line

_ROUTER = "chiron"


def _named_folder(seat: str, seats_dir: str) -> str:
    if os.path.isfile(seat):
        return os.path.dirname(seat) or "."
    by_id = os.path.join(seats_dir, seat)
    return os.path.normpath(by_id if not main_file(seat) and os.path.isdir(by_id) else seat)


def run(options: Namespace) -> int:
    as_json = options.format == "json"
    if not options.paths and not options.all:
        options.parser.error("name a seat, or use --all")
    if options.all and not os.path.isdir(options.seats_dir):
        return fail(f"there is no seats folder {options.seats_dir}", as_json)
    folders = [_named_folder(seat, options.seats_dir) for seat in options.paths]
    if options.all:
        folders += (os.path.normpath(one) for one in folders_in(options.seats_dir) if os.path.basename(one) != _ROUTER)
    if not folders:
        return fail(f"there is no seat in {options.seats_dir}", as_json)
    unique = list({os.path.abspath(folder): folder for folder in folders}.values())
    seats = _with_duplicates(list(checked(unique, [options.seats_dir], options.level)))
    if as_json:
        rows = [
            {"id": one.id, "path": one.path, "lint": one.lint, "findings": [note._asdict() for note in one.notes]}
            for one in seats
        ]
        print(json.dumps(rows, indent=2))
    else:
        print(*map(one_line, _lint_text(seats, options.explain)), sep="\n")
    return max(("pass", "warn", "fail").index(seat.lint) for seat in seats)


def _with_duplicates(seats: list[Seat]) -> list[Seat]:
    """Here L3 compares the seats that were given, and not those that share a folder."""
    paths: dict[str, list[str]] = {}
    for seat in seats:
        for name in seat.field("/name"):
            paths.setdefault(name, []).append(seat.path)
    for seat in seats:
        seat.notes[:] = [note for note in seat.notes if note.rule != "L3"]
        for name in seat.field("/name"):
            if others := [path for path in paths[name][:5] if path != seat.path]:
                seat.notes.append(Note("L3", "error", f"the id {name} is also used by {join_words(others)}"))
    return seats


def _lint_text(seats: list[Seat], explain: bool) -> Iterator[str]:
    descriptions = {rule.code: rule for rule in SEAT.rules.values() if rule.id != "key-case"} | {
        "L2": SEAT.rules["schema"]
    }
    for seat in seats:
        yield f"{seat.lint.upper()}  [{seat.id}] {seat.path}"
        for note in seat.notes:
            yield f"      {note.rule} {note.level}: {note.message}"
            if explain:
                yield f"        {descriptions[note.rule].summary}. {descriptions[note.rule].why}"
    passed, warned, failed = (sum(seat.lint == verdict for seat in seats) for verdict in ("pass", "warn", "fail"))
    yield f"{len(seats)} seat(s): {passed} pass, {warned} warn, {failed} fail"
