"""The data that the tools are tried on, and what the engine makes of it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from toolbox import CORPUS, INDEX, ROOT, read_json

import advisorlint
from advisorlint.cli import main
from advisorlint.readers.keys import to_snake


class Case(NamedTuple):
    """Data with converted keys, and whether the format's schema accepts it."""

    description: str
    data: Any
    valid: bool


class SampleFile(NamedTuple):
    path: Path
    format: str
    converted: Any  # What `advisorlint convert --to json --defaults` prints, or None if it rejects the file.


@cache
def conformance_cases(format_id: str) -> list[Case]:
    return [
        Case(f"{group['description']} / {test['description']}", test["data"], test["valid"])
        for group in read_json(ROOT / f"conformance/{format_id}.json")
        for test in group["tests"]
    ]


@cache
def sample_files() -> list[SampleFile]:
    """Every fixture, and every file of the corpus if that is there."""
    folders = [folder for folder in (ROOT / "fixtures/valid", ROOT / "fixtures/invalid", CORPUS) if folder.is_dir()]
    report = advisorlint.check_paths(folders, schema_only=True)
    return [
        SampleFile(Path(file.path).resolve(), file.format, convert(file.path, "--as", file.format, "--defaults"))
        for file in report.files
    ]


@cache
def all_cases(format_id: str) -> list[Case]:
    """The conformance cases, and the data of each valid file."""
    cases = list(conformance_cases(format_id))
    for file in sample_files():
        if file.format == format_id and file.converted is not None:
            records = file.converted if INDEX[format_id]["syntax"] == "lines" else [file.converted]
            cases += [Case(str(file.path), record, valid=True) for record in records]
    return cases


def convert(path: str | Path, *flags: str) -> Any:
    """Run `advisorlint convert` in this process, which is quicker. Return None if it rejects the file."""
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    stderr = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with redirect_stdout(stdout), redirect_stderr(stderr):
        status = main(["convert", str(path), "--to", "json", *flags])
    stdout.seek(0)
    return json.load(stdout) if status == 0 else None


def as_written(format_id: str, data: Any) -> Any:
    """Spell the keys as an author does."""
    entry = INDEX[format_id]
    return to_snake(data, frozenset(entry["freeForm"])) if entry["convertKeys"] else data
