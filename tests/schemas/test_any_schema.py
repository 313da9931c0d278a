"""`check --schema` with references, dialects, patterns and dates."""

import json
import socket

import pytest

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"
NUMBER = {"type": "number"}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)


def messages(project, schema, text, path="a.yaml"):
    result = project.write("s.json", json.dumps(schema)).write(path, text).check("--schema", "s.json", path)
    assert result.status != 3, result.err + result.out
    return [finding["message"] for finding in result.json["findings"]]


def at_berth(subschema, **keywords):
    return {"properties": {"berth": subschema}, **keywords}


NOT_A_NUMBER = ['berth must be a number, not the text "east"']


@pytest.mark.parametrize("identifier", ["https://crew.invalid/schemas/s.json", "urn:example:crew", "crew", "/a/crew"])
def test_a_relative_reference_finds_a_file_although_there_is_an_id(project, identifier):
    berth = {"$id": identifier, "$ref": "#/$defs/a", "$defs": {"a": {"$ref": "number.json"}}}
    project.write("my parts/berth.json", json.dumps(berth)).write("my parts/number.json", json.dumps(NUMBER))
    assert messages(project, at_berth({"$ref": "my parts/berth.json"}, **{"$id": identifier}), "berth: east") == (
        NOT_A_NUMBER
    )


def test_a_bundled_schema_is_found_although_there_is_an_id(project):
    schema = at_berth({"$ref": "../agent-skill/schema.json#/properties/name"}, **{"$id": "https://crew.invalid/a/b"})
    assert messages(project, schema, "berth: East") == ['berth cannot be "East"']


@pytest.mark.parametrize(
    ("identifier", "reference"),
    [("depth", "depth"), ("/parts/depth", "../parts/depth"), ("urn:example:depth", "urn:example:depth")],
)
def test_a_reference_to_an_id_inside_the_schema(project, identifier, reference):
    keywords = {"$id": "https://crew.invalid/schemas/s.json", "$defs": {"a": {"$id": identifier, **NUMBER}}}
    assert messages(project, at_berth({"$ref": reference}, **keywords), "berth: east") == NOT_A_NUMBER


@pytest.mark.parametrize("dialect", [DRAFT_7, DRAFT_2020])
@pytest.mark.parametrize("metaschema", [DRAFT_7, DRAFT_2020])
def test_a_reference_to_a_metaschema(project, dialect, metaschema):
    schema = at_berth({"$ref": metaschema}, **{"$schema": dialect})
    assert messages(project, schema, "berth: {not: {maximum: east}, pattern: '\\p{L}'}") == [
        'berth.not.maximum must be a number, not the text "east"'
    ]


@pytest.mark.parametrize(
    ("outer", "inner", "keyword"), [(DRAFT_7, DRAFT_2020, "prefixItems"), (DRAFT_2020, DRAFT_7, "items")]
)
@pytest.mark.parametrize("is_embedded", [True, False])
def test_each_resource_has_its_own_dialect(project, outer, inner, keyword, is_embedded):
    other = {"$schema": inner, "definitions": {"pair": {keyword: [{"pattern": "^\\p{Lu}"}]}}}
    schema = at_berth({"$ref": "other.json#/definitions/pair"}, **{"$schema": outer})
    if is_embedded:
        schema["definitions"] = {"other": {"$id": "other.json", **other}}
    else:
        project.write("other.json", json.dumps(other))
    assert messages(project, schema, "berth: [east, west]") == ['berth[0] cannot be "east"']


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (r"^\p{Letter}+$", "Øst", "4"),
        (r"^\d$", "4", "٤"),
        (r"^(?<side>a)\k<side>$", "aa", "ab"),
        (r"(?i)\Aeast\Z", "EAST", "west"),
        (r"^(?P<side>a)\-$", "a-", "a-\n"),
    ],
)
def test_a_pattern_is_ecma_262_or_else_pythons(project, pattern, good, bad):
    of_values = {"additionalProperties": {"pattern": pattern}}
    assert len(messages(project, of_values, json.dumps({"a": good}), "a.json")) == 0
    assert len(messages(project, of_values, json.dumps({"a": bad}), "a.json")) == 1
    for keyword in ("additionalProperties", "unevaluatedProperties"):
        of_keys = {"patternProperties": {pattern: True}, keyword: False}
        assert messages(project, of_keys, json.dumps({good: 1, bad: 1}), "a.json") == [f"{bad} is not a known key"]


def test_an_invalid_value_is_not_also_an_unevaluated_key(project):
    schema = {"allOf": [at_berth(NUMBER)], "unevaluatedProperties": False}
    assert messages(project, schema, "berth: east") == NOT_A_NUMBER


def test_an_unevaluated_key_is_validated_by_its_schema(project):
    assert messages(project, {"unevaluatedProperties": NUMBER}, "depth: 4\nberth: east") == NOT_A_NUMBER


def test_dependencies_may_mix_schemas_and_lists(project):
    schema = {"$schema": DRAFT_7, "dependencies": {"depth": at_berth(NUMBER), "berth": ["pier"]}}
    assert messages(project, schema, "depth: 4\nberth: east") == ["the file has no pier", *NOT_A_NUMBER]


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("date", "2026-04-01", []),
        ("time", "10:00:00", []),
        ("date-time", "2026-04-01T10:00:00+02:00", []),
        ("date-time", "2026-04-01T10:00:00", []),
        ("date-time", "2026-04-01", ['berth cannot be "2026-04-01"']),
        ("email", "2026-04-01", ["berth must be text, not a TOML date or time"]),
    ],
)
def test_a_toml_date_satisfies_its_format(project, name, value, expected):
    assert messages(project, at_berth({"type": "string", "format": name}), f"berth = {value}", "a.toml") == expected


@pytest.mark.parametrize(
    ("items", "repeated"),
    [
        ("{a: 1, b: [2]}, {b: [2.0], a: 1}", '{"b": [2.0], "a": 1}'),
        ("{a: 1}, {a: true}, [0], [false], [], {}, null, '1', 1", None),
        ("[a, 1], {a: 1}, [[a, 1]]", None),
    ],
)
def test_unique_items_are_compared_as_json(project, items, repeated):
    expected = [f"berth has {repeated} twice"] if repeated else []
    assert messages(project, at_berth({"uniqueItems": True}), f"berth: [{items}]") == expected
