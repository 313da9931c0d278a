"""ajv in strict mode and Ruby's json_schemer give the conformance suite's verdicts."""

import json

import pytest
from samples import as_written
from toolbox import FORMATS, INTEROP, ROOT, output, read_json

RUNNERS = INTEROP / "runners"

every_language = pytest.mark.parametrize(
    "command", [("node", RUNNERS / "verdicts.js"), ("ruby", RUNNERS / "verdicts.rb")], ids=["javascript", "ruby"]
)


def cases_of(suite):
    return [test for group in read_json(suite) for test in group["tests"]]


def disagreements(command, suites):
    descriptions = []
    for suite, verdicts in zip(suites, json.loads(output(*command, *suites)), strict=True):
        assert verdicts
        for test, verdict in zip(cases_of(suite), verdicts, strict=True):
            if verdict != test["valid"]:
                descriptions.append(f"{suite.stem}: {test['description']}")
    return descriptions


def write_editor_suite(format_id, folder):
    tests = [
        test | {"data": as_written(format_id, test["data"])}
        for group in read_json(ROOT / f"conformance/{format_id}.json")
        if group["description"] != "keys that the format does not list"
        for test in group["tests"]
    ]
    schema = {"$ref": f"{ROOT}/schemas/editor/{format_id}.schema.json"}
    suite = folder / f"{format_id}.json"
    suite.write_text(json.dumps([{"schema": schema, "tests": tests}]), encoding="utf-8")
    return suite


@every_language
def test_dist_schemas(command):
    assert disagreements(command, [ROOT / f"conformance/{format_id}.json" for format_id in FORMATS]) == []


@every_language
def test_editor_schemas(command, tmp_path):
    assert disagreements(command, [write_editor_suite(format_id, tmp_path) for format_id in FORMATS]) == []


def test_key_conversion_of_the_ruby_example():
    suite = ROOT / "conformance/key-conversion.json"
    converted = json.loads(output("ruby", RUNNERS / "conversions.rb", suite))
    assert converted == [test.get("converted") for test in cases_of(suite)]
