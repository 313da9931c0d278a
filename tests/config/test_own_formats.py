"""Formats and schemas that users write."""

import json
import re
import socket

import pytest
from workbench import FINANCE, ROOT, SEAT

MANIFEST = "formats/crew/format.toml"
SCHEMA = "formats/crew/schema.json"
FILES = 'version = 1\nfiles = ["*.crew.yaml", "*.crew.toml", "*.crew.md"]\n'
RULE = FILES + '[rules."crew/a"]\n'


@pytest.fixture
def own(project, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)  # Any use of the network would raise.
    return project.write("advisorlint.toml", 'formats = ["formats"]').write(MANIFEST, FILES)


def marks(project):
    return project.marks(config="advisorlint.toml")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.crew.yaml", "berth_count: many"),
        ("a.crew.toml", "berth_count = 'many'"),
        ("a.crew.md", "---\nberth_count: many\n---"),
    ],
)
@pytest.mark.parametrize(
    "dialect", ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"]
)
def test_any_syntax_and_either_dialect(own, path, text, dialect):
    own.write(SCHEMA, json.dumps({"$schema": dialect, "properties": {"berthCount": {"type": "integer"}}}))
    [(rule, mark)] = marks(own.write(path, text))
    assert (rule, mark.strip("'")) == ("schema", "many")


def test_the_keywords_of_2020_12_apply(own):
    schema = {"properties": {"watch": {"prefixItems": [{"type": "string"}]}}, "unevaluatedProperties": False}
    own.write(SCHEMA, json.dumps(schema)).write("a.crew.yaml", "watch: [4]\nextra: 1")
    assert marks(own) == [("schema", "4"), ("schema", "extra")]


def test_findings_are_true_where_jsonschema_alone_is_not(own):
    properties = {"old": False, "step": {"multipleOf": 0.1}, "crew": {"uniqueItems": True}}
    own.write(SCHEMA, json.dumps({"properties": properties})).write(
        "a.crew.yaml", "old: 1\nstep: 0.3\ncrew: [a, b, 'a']"
    )
    assert marks(own) == [("schema", "old"), ("schema", "'a'")]


@pytest.mark.parametrize("schema", ["true", "false", '{"x-note": {"properties": 3}}'])
@pytest.mark.parametrize("flags", [[], ["--editor"]])
def test_any_valid_schema_can_be_exported(own, schema, flags):
    assert "$schema" in own.write(SCHEMA, schema).run("schema", "crew", *flags).json


def test_a_users_locked_rule_outlasts_an_exclude(own):
    own.write(MANIFEST, RULE + 'check = "required-files"\noptions.files = ["LICENCE"]\nlocked = true')
    own.write("advisorlint.toml", 'formats = ["formats"]\nexclude = ["*.yaml"]').write("a.crew.yaml", "a: 1")
    assert own.check().rules == ["crew/a"]


def test_key_conversion_can_be_turned_off(own):
    own.write(SCHEMA, '{"required": ["berth_count"]}').write("a.crew.yaml", "berth_count: 2")
    assert marks(own.write(MANIFEST, FILES + "convert-keys = false")) == []


def test_a_schema_may_refer_to_a_bundled_one(own):
    own.write(SCHEMA, '{"properties": {"id": {"$ref": "../agent-skill/schema.json#/properties/name"}}}')
    assert marks(own.write("a.crew.yaml", "id: Not Kebab")) == [("schema", "Not Kebab")]


def test_house_rules_come_on_top_of_a_formats_own(own):
    own.write(MANIFEST, 'version = 1\nextends = "nexus-identity"').write(SCHEMA, '{"required": ["owner"]}')
    own.copy("boardroom").edit(FINANCE, "Ravi Thistlewood", "Nobody")
    assert own.check(FINANCE).rules == ["schema", "nexus/unknown-executive"]


def test_a_format_cannot_take_a_seat_away_from_l1(own):
    own.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    assert own.write(MANIFEST, 'version = 1\nfiles = ["SKILL.md"]\npriority = 99').check(SEAT).rules == [
        "chiron/living-persona"
    ]


@pytest.mark.parametrize(
    ("path", "text", "position", "expected"),
    [
        (MANIFEST, "version = 1\nfiles = [", "2:9", "never closed"),
        (MANIFEST, "version = 1", "1:1", "no files"),
        (MANIFEST, 'version = 1\nextends = "chiron-set"', "2:11", '"chiron-seat"'),
        (MANIFEST, 'version = 1\nextends = "crew"', "2:11", "circular"),
        (MANIFEST, FILES + 'schema = "gone.json"', "3:10", "no file"),
        (MANIFEST, RULE + 'check = "os.system"', "4:9", "names no check"),
        (MANIFEST, RULE + 'check = "unique"', "4:9", "needs options"),
        (MANIFEST, RULE + 'check = "unique"\noptions = { field = "/a", anycase = true }', "5:27", '"any-case"'),
        (MANIFEST, RULE + 'check = "forbidden-phrases"\noptions.patterns = ["("]', "5:21", "regular expression"),
        (MANIFEST, RULE + 'check = "schema"\nwhen = "#/definitions/gone"', "5:8", "not a part"),
        (MANIFEST, RULE + 'check = "reference-resolves"\noptions.link = "mate"', "5:16", "names no link"),
        (
            MANIFEST,
            'version = 1\nextends = "chiron-seat"\nrules."chiron/living-persona".severity = "off"',
            "3:7",
            "locked",
        ),
        (MANIFEST, RULE + 'check = "mirror"', "4:9", "an internal check"),
        (MANIFEST, RULE + 'check = "unique"\noptions.field = "/berth_count"', "5:17", "berthCount"),
        (MANIFEST, RULE + 'check = "length"\noptions = { unit = "word", scope = "bio" }', "5:36", "/bio"),
        (MANIFEST, 'version = 1\nfiles = ["*.{yaml,yml}"]', "2:10", "braces"),
        (MANIFEST, 'version = 1\nextends = "nexus-identity"\nprotected = ["/tilte"]', "3:14", '"title"'),
        (MANIFEST, 'version = 1\nextends = "nexus-identity"\nprotected = ["/relationships/affinity"]', "3:14", "/*"),
        (SCHEMA, '{"required": ["berth_count"]}', "1:15", "convert-keys = false"),
        (SCHEMA, '{"$schema": "http://json-schema.org/draft-03/schema#"}', "1:13", "dialect"),
        (SCHEMA, '{"items": [{}]}', "1:11", "draft-07"),
        (SCHEMA, '{"type": }', "1:10", "not valid JSON"),
        (SCHEMA, '{"type": "strng"}', "1:10", '"string"'),
        (SCHEMA, '{"pattern": "["}', "1:13", "regular expression"),
        (SCHEMA, '{"patternProperties": {"[": {}}}', "1:24", "not allowed as a key"),
        (SCHEMA, '{"$ref": "https://schemas.invalid/a.json"}', "1:10", "nothing is fetched"),
        (SCHEMA, '{"$ref": "#/definitions/gone"}', "1:10", "does not point to a schema"),
        (SCHEMA, '{"$ref": "#"}', "1:10", "circular"),
        (SCHEMA, '{"$schema": "https://schemas.invalid/meta"}', "1:13", "dialect"),
    ],
)
def test_a_broken_format_is_a_located_message(own, path, text, position, expected):
    result = own.write("a.crew.yaml", "a: 1").write(path, text).check()
    assert (result.status, result.out) == (3, "")
    assert f"{path}:{position}\n" in result.err
    assert expected in result.err


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [("formats/deck/format.toml", FILES, 'extends = "crew"'), ("formats/crew/crew.schema.json", "{}", "is not used")],
)
def test_what_would_never_be_applied_is_rejected(own, path, text, expected):
    result = own.write("a.crew.yaml", "a: 1").write(path, text).check()
    assert (result.status, expected in result.err) == (3, True)


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [("time", "10:00:00Z", "10:00:00"), ("date-time", "2026-04-01T10:00:00Z", "today"), ("uri", "tel:4", "a b")],
)
def test_a_standard_format_is_enforced(own, name, good, bad):
    own.write(SCHEMA, json.dumps({"additionalProperties": {"format": name}}))
    assert marks(own.write("a.crew.yaml", f"a: {good}\nb: {bad}")) == [("schema", bad)]


EITHER = {"oneOf": [{"required": ["shipName"]}, {"required": ["dock"]}]}


@pytest.mark.parametrize(
    ("schema", "text", "message"),
    [
        (EITHER, "a: 1", "the file needs ship_name or dock"),
        (EITHER, "ship_name: a\ndock: b", "the file has ship_name and dock, and may have only one of them"),
        ({"not": {"required": ["shipName"]}}, "pin: 4\nship_name: a", "ship_name is not allowed"),
        ({"not": {"required": ["a", "b"]}}, "a: 1\nb: 2", "the file cannot have a and b together"),
        ({"not": {"minProperties": 1}}, "pin: 4", "the file has a form that is not allowed"),
        ({"anyOf": [False]}, "a: 1", "the file fits none of the forms that are allowed"),
        ({"anyOf": [False, {"required": ["b"]}]}, "a: 1", "the file has no b"),
        ({"dependencies": {"a": ["b"]}}, "a: 1", "the file has no b"),
        ({"propertyNames": {"maxLength": 3}}, "ship_name: a", '"ship_name" is not allowed as a key here'),
        (
            {"properties": {"a": {"anyOf": [{"type": "integer"}, {"enum": ["auto"], "type": "string"}]}}},
            "a: true",
            'a must be "auto" or a whole number, not the boolean true',
        ),
    ],
)
def test_a_common_idiom_is_put_in_the_authors_words(own, schema, text, message):
    result = own.write(SCHEMA, json.dumps(schema)).write("a.crew.yaml", text).check("--ignore", "unknown-key")
    assert [finding["message"] for finding in result.json["findings"]] == [message]


def test_general_checks_see_numbers_and_the_text_of_a_yaml_file(own):
    unique = 'check = "unique"\noptions.field = "/id"\n'
    own.write(MANIFEST, RULE + unique + '[rules."crew/b"]\ncheck = "forbidden-phrases"\noptions.phrases = ["sure"]')
    own.write("a.crew.yaml", "id: 1\nmotto: sure").write("b.crew.yaml", "id: 1")
    assert marks(own) == [("crew/a", "1"), ("crew/b", "sure"), ("crew/a", "1")]


def test_a_bare_schema_is_applied_to_keys_as_they_are_written(project):
    project.write("s.json", '{"properties": {"berth_count": {"maximum": 4}}}')
    project.write("a.yaml", "other: 1\nberth_count: 5").write("b.toml", "berth_count = 6").write(
        "c.md", "---\nberth_count: 7\n---"
    )
    findings = project.check("--schema", "s.json").json["findings"]
    assert [(finding["path"], finding["line"], finding["column"]) for finding in findings] == [
        ("a.yaml", 2, 14),
        ("b.toml", 1, 15),
        ("c.md", 2, 14),
    ]


def test_the_walkthrough_does_what_it_says(project):
    """Each code block that follows a path in backticks is a file, and each console block is a run."""
    page, runs = (ROOT / "docs/own-formats.md").read_text(encoding="utf-8"), 0
    for path, kind, text in re.findall(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind == "console":
            command, _, output = text.partition("\n")
            assert project.run(*command.split()[2:]).out == output
            runs += 1
        elif path:
            project.write(path, text)
    assert runs >= 3


def test_the_folder_of_a_collection_may_be_written_with_its_slash(project):
    manifest = """
        version = 1
        files = ["card.yaml"]
        collection = { members = "*/card.yaml", under = "teams/" }
        rules."coach/one-badge" = { check = "unique", options = { field = "/badge" } }
    """
    project.write("advisorlint.toml", 'formats = ["formats"]').write("formats/coach/format.toml", manifest)
    project.write("teams/chess/cy/card.yaml", "badge: heron").write("teams/rowing/ann/card.yaml", "badge: heron")
    assert project.check("teams/chess").rules == ["coach/one-badge"]
