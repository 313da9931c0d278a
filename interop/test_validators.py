"""ajv in strict mode and Ruby's json_schemer give the conformance suite's verdicts."""

import json

import pytest
from samples import as_written
from toolbox import FORMATS, INTEROP, ROOT, output, read_json

every_language = pytest.mark.parametrize(
    ("program", "extension"), [("node", "js"), ("ruby", "rb")], ids=["javascript", "ruby"]
)


def disagreements(program, runner, suite, expected):
    tests = [test for group in read_json(suite) for test in group["tests"]]
    answers = json.loads(output(program, INTEROP / "runners" / runner, suite))
    assert answers
    return [test["description"] for test, answer in zip(tests, answers, strict=True) if answer != test.get(expected)]


@every_language
@pytest.mark.parametrize("name", FORMATS)
def test_dist_schema(program, extension, name):
    assert disagreements(program, f"verdicts.{extension}", ROOT / f"conformance/{name}.json", "valid") == []


@every_language
@pytest.mark.parametrize("name", FORMATS)
def test_editor_schema(program, extension, name, tmp_path):
    tests = [
        test | {"data": as_written(name, test["data"])}
        for group in read_json(ROOT / f"conformance/{name}.json")
        if group["description"] != "keys that the format does not list"
        for test in group["tests"]
    ]
    suite = tmp_path / "suite.json"
    suite.write_text(json.dumps([{"schema": {"$ref": f"{ROOT}/schemas/editor/{name}.schema.json"}, "tests": tests}]))
    assert disagreements(program, f"verdicts.{extension}", suite, "valid") == []


def test_key_conversion_of_the_ruby_example():
    assert disagreements("ruby", "conversions.rb", ROOT / "conformance/key-conversion.json", "converted") == []
