"""The help for a missing key shows what to type."""

import json

import pytest

BERTH = {"type": "object", "required": ["pier", "depth"], "properties": {"pier": {}, "depth": {}, "note": {}}}
BERTHS = {"type": "array", "items": BERTH}
CONDITIONAL = {**BERTH, "if": {"required": ["note"]}, "then": {"required": ["author"]}}
EMPTY = {"a.toml": "", "a.yaml": "port: 1", "a.json": "{}"}


def help_for(project, schema, path, text):
    project.write("s.json", json.dumps(schema)).write(path, text)
    [finding] = project.check("--schema", "s.json", path).json["findings"]
    return finding["help"]


@pytest.mark.parametrize(
    ("subschema", "path", "expected"),
    [
        (BERTH, "a.toml", "add [berth] with pier and depth below it"),
        (CONDITIONAL, "a.toml", "add [berth] with pier and depth below it"),
        (BERTHS, "a.toml", "add [[berth]] with pier and depth below it"),
        (BERTH, "a.yaml", "add berth: with pier and depth indented below it"),
        (BERTHS, "a.yaml", "add berth: and below it a - item with pier and depth"),
        (BERTH, "a.json", 'add "berth": { "pier": ..., "depth": ... }'),
        ({"type": "string", "description": "Where it lies. More."}, "a.yaml", 'add berth: "...". Where it lies'),
        ({"type": "array", "items": {"type": "string"}}, "a.toml", 'add berth = ["..."]'),
        ({"enum": ["east", "west"]}, "a.toml", "add berth = ..., set to east or west"),
        ({"const": 4}, "a.json", 'add "berth": 4'),
    ],
)
def test_a_top_level_key(project, subschema, path, expected):
    assert help_for(project, {"required": ["berth"], "properties": {"berth": subschema}}, path, EMPTY[path]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[ships]]\nname = 'Tern'", "add [ships.berth] with pier and depth below it"),
        ("ships = [{ name = 'Tern' }]", "add berth = { pier = ..., depth = ... }"),
    ],
)
def test_a_table_inside_a_list(project, text, expected):
    ship = {"required": ["berth"], "properties": {"name": {}, "berth": BERTH}}
    assert help_for(project, {"properties": {"ships": {"items": ship}}}, "a.toml", text) == expected


def test_a_top_level_toml_key_goes_above_the_tables(project):
    assert help_for(project, {"required": ["port"]}, "a.toml", "[ship]") == "add port = ... above the first table"


def test_keys_are_spelt_as_authors_write_them(project):
    findings = project.write("chair.identity.toml", 'title = "Chair"').findings()
    [voice] = [finding for finding in findings if finding.message == "the file has no voice"]
    assert voice.help == "add [voice] with style and tone_descriptors below it. How the executive speaks"
