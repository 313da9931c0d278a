"""Positions and syntax errors in JSON files."""

import json
import random
from types import SimpleNamespace

import pytest
from workbench import marked

SCHEMA = {"additionalProperties": {"$ref": "#"}, "items": {"$ref": "#"}, "not": {"const": 404}}


@pytest.fixture
def findings_for(project):
    project.write("schema.json", json.dumps(SCHEMA))

    def check(text):
        report = project.write("beds.json", text).check("beds.json", "--schema", "schema.json").json
        return [
            SimpleNamespace(**finding, end_line=finding["endLine"], end_column=finding["endColumn"])
            for finding in report["findings"]
        ]

    return check


@pytest.mark.parametrize(
    ("text", "line", "column", "pointer"),
    [
        ('{\n\t"a":\t[1,\t404]\n}', 2, 11, "/a/1"),
        ('{"é🙂庭": "\\ud83d\\ude42\\/\\"", "b\\u0065d": 404}', 1, 41, "/bed"),
        ('{"' + "k" * 2000 + '": 404}', 1, 2006, "/" + "k" * 2000),
        ('{"a"\n:\n404}', 3, 1, "/a"),
        ('\ufeff{\r\n"a": 1,\r\n"b": 404}', 3, 6, "/b"),
        ('[1e+5, "1e+5 \x7f\x85\u2028 // /*", {"": 404}]', 1, 31, "/2/"),
        ('{"<<": {"a": 404}}', 1, 14, "/<</a"),
    ],
)
def test_a_finding_points_at_its_value(findings_for, text, line, column, pointer):
    [finding] = [finding for finding in findings_for(text) if finding.rule != "bom"]
    assert (finding.line, finding.column, finding.pointer, marked(finding)) == (line, column, pointer, "404")


def test_a_repeated_key_is_reported_and_its_last_value_is_checked(findings_for):
    repeated, value = findings_for('{\n"a": {"b": 1},\n"c": {"b": 1},\n"\\u0061": {"b": 404}\n}')
    assert (repeated.rule, repeated.line, repeated.message) == ("syntax", 4, "a is set twice: first on line 2")
    assert (value.rule, value.line, marked(value)) == ("schema", 4, "404")


def test_the_limits_hold_for_a_value_that_a_repeated_key_replaces(findings_for):
    assert [finding.rule for finding in findings_for('{"a": ' + "[" * 99 + "]" * 99 + ', "a": 1}')] == ["limit"]


@pytest.mark.parametrize(
    ("text", "line", "mark", "cause"),
    [
        ('{\n"a": 1,\n}', 2, ",", "trailing comma"),
        ('{"a": [1,\n]}', 1, ",", "trailing comma"),
        ('{\n// Beds\n"a": 1}', 2, "// Beds", "comments"),
        ('{"a": /* one */ 1}', 1, "/* one */", "comments"),
        ('{"a": 1}\n# Beds', 2, "# Beds", "comments"),
        ("{'a': 1}", 1, "'a'", "single quotes"),
        ('{"a": “bed”}', 1, "“bed”", "typographic"),
        ('{"a": "bed”,\n"b": 1}', 1, '"bed”,', "typographic"),
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> main\n}', 2, "<<<<<<< HEAD", "merge conflict"),
        ('{"a": "bed"\n"b": 2}', 1, '"', "comma is missing"),
        ('{"a": 1,, "b": 2}', 1, ",", "too many"),
        ('{"a": 1; "b": 2}', 1, ";", "semicolon"),
        ('{"a": "bed,\n"b": 2}', 1, '"bed,', "never closed"),
        ('{"a": "bed', 1, '"bed', "never closed"),
        ('{"a": "the "best" bed"}', 1, '"', "quotes end here"),
        ('{"a": "C:\\garden"}', 1, "\\g", "backslash"),
        ('{"a": "C:\\users"}', 1, "\\u", "backslash"),
        ('{"a": "one\ttwo"}', 1, "\t", "a tab"),
        ("{a: 1}", 1, "a", "key must be in double quotes"),
        ('{"a" = 1}', 1, '{"a" = 1}', "colon"),
        ('{"a": raised bed}', 1, "raised bed", "double quotes"),
        ('{"a": True}', 1, "True", "write true"),
        ('{"NaN": NaN}', 1, "NaN", "no NaN"),
        ('{"a": 1.0.0}', 1, "1.0.0", "not a JSON number"),
        ('{"a": .5}', 1, ".5", "not a JSON number"),
        ('{"a": }', 1, "}", "value is missing"),
        ('{"a":\u00a01}', 1, "\u00a0", "no-break space"),
        ('{\n"a": 1\n', 1, "{", "never closed"),
        ('{\n"a": [1\n}', 2, "[", "still open at the } on line 3"),
        ('{\n"a": [1,\n"b": 2}', 2, "[", "still open at the : on line 3"),
        ('{"a": 1}\n}', 2, "}", "has ended"),
        ('```json\n{"a": 1}\n```', 1, "```json", "fence"),
        ("name: beds\n", 1, "name: beds", "not JSON"),
        ("", 1, "", "empty"),
    ],
)
def test_a_syntax_error_is_one_finding_that_names_its_cause(findings_for, text, line, mark, cause):
    [finding] = findings_for(text)
    assert (finding.rule, finding.line, marked(finding)) == ("syntax", line, mark)
    assert cause in f"{finding.message} {finding.help}"


def test_a_damaged_file_has_a_syntax_error_exactly_when_it_is_not_json(findings_for):
    original = json.dumps({"name": "beds é", "sizes": [1, 2.5e30, {"path": 'a\\b "c"'}], "open": None}, indent=1)
    chance = random.Random(1)
    for _ in range(150):
        start = chance.randrange(len(original))
        text = original[:start] + chance.choice(["", *"\"\\,:[]{}'\n\t0x"]) + original[start + chance.randrange(3) :]
        try:
            json.loads(text)
            expected = []
        except ValueError:
            expected = ["syntax"]
        assert [finding.rule for finding in findings_for(text)] == expected, text
