"""What users can say in a manifest."""

import json

import pytest

CONFIG = "advisorlint.toml"


def define(project, manifest, schema=None, name="log"):
    project.write(CONFIG, 'formats = ["formats"]').write(f"formats/{name}/format.toml", f"version = 1\n{manifest}")
    if schema is not None:
        project.write(f"formats/{name}/schema.json", json.dumps(schema))
    return project


def positions(project, *paths):
    return [(finding.path, finding.line, finding.rule) for finding in project.findings(*paths, config=CONFIG)]


LINES = """
files = ["*.log"]
syntax = "lines"
line = { pattern = '(?P<tag>[a-z]+): (?P<note>.*)', shape = "<tag>: <note>" }
[rules."log/rule"]
"""
CONDITIONS = {
    "definitions": {
        "storm": {"type": "object", "properties": {"tag": {"const": "storm"}}},
        "long": {"type": "array", "minItems": 3},
    }
}


@pytest.mark.parametrize(("condition", "lines"), [("storm", [2]), ("long", [1, 2, 3])])
def test_a_condition_on_lines_is_about_each_record(project, condition, lines):
    rule = f'check = "forbidden-phrases"\nwhen = "#/definitions/{condition}"\n'
    define(project, LINES + rule + 'options = { scope = "/note", phrases = ["fine"] }', CONDITIONS)
    project.write("a.log", "calm: all fine\nstorm: all fine\nfog: all fine\n").write("b.log", "calm: all fine\n")
    assert positions(project) == [("a.log", line, "log/rule") for line in lines]


@pytest.mark.parametrize("field", ["/tag", "/*/tag"])
def test_unique_looks_at_each_line(project, field):
    define(project, LINES + f'check = "unique"\noptions.field = "{field}"')
    project.write("a.log", "calm: one\nstorm: two\n").write("b.log", "storm: three\n")
    assert positions(project) == [("a.log", 2, "log/rule"), ("b.log", 1, "log/rule")]


def test_a_condition_also_limits_a_cross_file_rule_to_its_lines(project):
    define(project, LINES + 'check = "unique"\nwhen = "#/definitions/storm"\noptions.field = "/note"', CONDITIONS)
    project.write("a.log", "calm: same\nstorm: same\n").write("b.log", "fog: same\n")
    assert positions(project) == [("a.log", 2, "log/rule")]


NOTES = """
files = ["crew.yaml"]
companions = ["**/notes.md"]
rules."log/notes" = { check = "required-files", options.files = ["**/notes.md"] }
rules."log/words" = { check = "forbidden-phrases", options = { scope = "**/notes.md", phrases = ["maybe"] } }
"""


@pytest.mark.parametrize("notes", ["notes.md", "a/notes.md", "a/b/c/notes.md"])
def test_two_stars_match_any_number_of_folders(project, notes):
    define(project, NOTES).write("crew.yaml", "a: 1")
    assert positions(project) == [("crew.yaml", 1, "log/notes")]
    project.write(notes, "maybe\nTODO(advisorlint)\n")
    assert positions(project) == positions(project, notes) == [(notes, 1, "log/words"), (notes, 2, "placeholder")]
