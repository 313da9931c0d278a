"""mypy knows the type of loaded data, and real data has that type."""

import inspect
import json
import re
import subprocess
import sys
import typing

import pytest
from workbench import ROOT, VALID

import advisorlint
from advisorlint import types
from advisorlint.formats.catalogue import bundled

OVERLOADS = (ROOT / "validator/advisorlint/types/overloads.pyi").read_text(encoding="utf-8")
TYPE_BY_FORMAT = dict(re.findall(r'def load\(\s*path.*Literal\["(.*)"\].*\s*\) -> Advisor\[(.*)\]:', OVERLOADS))
PROGRAM = """
from pathlib import Path
from typing import Any, assert_type

import advisorlint
from advisorlint import Advisor, types

executive = advisorlint.load("a", format="nexus-identity", level="strict", config=Path("b"))
assert_type(executive.data["soul"]["redLines"], list[str])
assert_type(executive.data["relationships"][0]["historicalAgreementRate"], float | None)
assert_type(executive.section("Priors").entries, tuple[str, ...])
assert_type(advisorlint.load_all(["a"], format="chiron-seat"), tuple[Advisor[types.ChironSeat], ...])
assert_type(advisorlint.load("a", format="theseus-dispatch").data, list[types.TheseusDispatch])
assert_type(advisorlint.load("a", format="my-own").data, Any)
assert_type(advisorlint.load("a").data, Any)
any_advisor: Advisor = executive

block = advisorlint.load("a", format="chiron-seat").data["x-chiron"]
if block["mode"] != "original":
    assert_type(block["provenance"]["living"], bool)

executive.data["executive_name"]  # wrong
executive.data["voice"]["style"] == "SHOUTY"  # wrong
advisorlint.load("a", levle="strict")  # wrong
"""


@pytest.fixture(scope="module")
def mypy(tmp_path_factory):
    """Returns a function that gives the errors in a program, as a user's mypy finds them."""
    folder = tmp_path_factory.mktemp("mypy")

    def errors_in(program):
        (folder / "program.py").write_text(program, encoding="utf-8")
        command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "program.py"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.stderr == ""
        return [line for line in done.stdout.splitlines() if ": error:" in line]

    return errors_in


def test_mypy_knows_the_data_and_finds_mistakes(mypy):
    wrong_lines = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    errors = mypy(PROGRAM)
    assert {int(error.split(":")[1]) for error in errors} == wrong_lines, errors


def test_the_example_in_the_manual_passes_mypy(mypy):
    page = (ROOT / "docs/loading.md").read_text(encoding="utf-8")
    assert mypy(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]) == []


def loaded_cases(project, format_id):
    """The data of each valid conformance case that this format's files can hold."""
    groups = json.loads((ROOT / f"conformance/{format_id}.json").read_text(encoding="utf-8"))
    for case in (case for group in groups for case in group["tests"] if case["valid"]):
        project.write("case.json", json.dumps(case["data"]))
        yield project.run("convert", "case.json", "--as", format_id, "--to", "json", "--defaults").json


def with_listed_keys(value, shape):
    """A file may have further keys in some maps. A `TypedDict` allows that, but mypy does not in a literal."""
    if isinstance(value, list):
        return [with_listed_keys(item, shape.child(0)) for item in value]
    if not isinstance(value, dict):
        return value
    keys = [key for key in value if key in shape.keys or not shape.keys]
    return {key: with_listed_keys(value[key], shape.child(key)) for key in keys}


def test_all_valid_data_has_its_type(project, mypy):
    lines = ["from advisorlint import types"]
    advisors = advisorlint.load_all(VALID)
    for format_id, type_text in TYPE_BY_FORMAT.items():
        shape = bundled().format(format_id).schema.shape
        values = [advisor.data for advisor in advisors if advisor.format == format_id]
        for case in loaded_cases(project, format_id):
            values.append([case] if type_text.startswith("list") else case)
        for value in values:
            is_list = isinstance(value, list)
            listed = [with_listed_keys(item, shape) for item in value] if is_list else with_listed_keys(value, shape)
            lines.append(f"value_{len(lines)}: {type_text} = {listed!r}")
    assert len(lines) > 300
    assert mypy("\n".join(lines)) == []


def test_every_format_has_a_type_that_exists_at_run_time():
    assert set(TYPE_BY_FORMAT) == {path.parent.name for path in ROOT.glob("schemas/*/schema.json")}
    for name in re.findall(r"types\.(\w+)", OVERLOADS):
        assert typing.get_type_hints(getattr(types, name))


@pytest.mark.parametrize("function", [advisorlint.load, advisorlint.load_all])
def test_the_keywords_are_those_of_check_paths_for_mypy_too(function):
    _, *keywords = inspect.signature(function).parameters.values()
    _, *expected = inspect.signature(advisorlint.check_paths).parameters.values()
    assert keywords == expected
    assert {"format", *re.findall(r"^    (\w+): [^*\n]*$", OVERLOADS, re.MULTILINE)} == {one.name for one in keywords}
