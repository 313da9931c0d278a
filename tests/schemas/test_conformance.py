"""The conformance suite holds for every form of every schema, and no constraint escapes it."""

import json
from collections import defaultdict
from contextlib import contextmanager
from functools import cache

import pytest
from exported_schemas import FORMATS, SCHEMAS, exported
from jsonschema import Draft7Validator
from workbench import ROOT

from advisorlint.readers.keys import KeyCollisionError, to_camel, to_snake
from advisorlint.schema.loading.files import uri_of
from advisorlint.schema.schema import Schema

SUITE = ROOT / "conformance"
UNLISTED = "keys that the format does not list"
OPEN_HOST_FORMATS = {
    "claude-agent",
    "claude-hooks",
    "claude-marketplace",
    "claude-plugin",
    "copilot-agent",
    "opencode-agent",
}
OPEN_TOP_LEVEL = {
    "agent-skill",
    "campaign-skill",
    "chiron-seat",
    "six-animals-skill",
    "theseus-agent",
    *OPEN_HOST_FORMATS,
}
KEYS_AS_WRITTEN = {"campaign-profile", "codex-agent", "gemini-agent", "theseus-tools", *OPEN_HOST_FORMATS}
KEY = "<key>"
ANNOTATIONS = {"$schema", "$comment", "title", "description", "default", "examples"}

every_format = pytest.mark.parametrize("name", FORMATS)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@cache
def cases(name):
    return [test | {"group": group["description"]} for group in read(SUITE / f"{name}.json") for test in group["tests"]]


def misjudged(accepts, tests):
    return (f"{test['group']} / {test['description']}" for test in tests if accepts(test["data"]) != test["valid"])


@every_format
def test_each_group_points_at_the_dist_schema(name):
    targets = {(SUITE / group["schema"]["$ref"]).resolve() for group in read(SUITE / f"{name}.json")}
    assert targets == {(SCHEMAS / "dist" / f"{name}.schema.json").resolve()}


@every_format
def test_the_engine_agrees(name):
    schema = Schema(uri_of(str(SCHEMAS / name / "schema.json")))
    assert list(misjudged(schema.accepts, cases(name))) == []


@every_format
def test_the_dist_schema_agrees(name):
    assert list(misjudged(Draft7Validator(read(SCHEMAS / "dist" / f"{name}.schema.json")).is_valid, cases(name))) == []


@every_format
def test_the_editor_schema_agrees_but_rejects_unlisted_keys(name):
    editor = Draft7Validator(exported("editor", name))

    def in_an_editor(test):
        is_open = name in OPEN_TOP_LEVEL and "." not in test["description"]
        return test | {"valid": is_open} if test["group"] == UNLISTED else test

    def accepts(data):
        written = data if name in KEYS_AS_WRITTEN else to_snake(data, frozenset({"metadata", "hooks"}))
        return editor.is_valid(written)

    assert list(misjudged(accepts, map(in_an_editor, cases(name)))) == []


@pytest.mark.parametrize(
    ("free_form", "test"),
    [
        pytest.param(frozenset(group["freeForm"]), test, id=test["description"])
        for group in read(SUITE / "key-conversion.json")
        for test in group["tests"]
    ],
)
def test_key_conversion(free_form, test):
    if test["valid"]:
        assert to_camel(test["data"], free_form) == test["converted"]
    else:
        with pytest.raises(KeyCollisionError):
            to_camel(test["data"], free_form)


def subschemas(node, place=(), is_question=False):
    """Each schema in a schema, the place in the data that it is about, and whether it is under `if` or `not`."""
    yield node, place, is_question
    for key, child in node.get("properties", {}).items():
        yield from subschemas(child, (*place, key), is_question)
    if "items" in node:
        yield from subschemas(node["items"], (*place, "0"), is_question)
    if isinstance(node.get("additionalProperties"), dict):
        yield from subschemas(node["additionalProperties"], (*place, "a"), is_question)
    if "propertyNames" in node:
        yield from subschemas(node["propertyNames"], (*place, KEY), is_question)
    for child in [*node.get("allOf", []), *node.get("anyOf", [])]:
        yield from subschemas(child, place, is_question)
    for keyword in ("if", "then", "else", "not"):
        if keyword in node:
            yield from subschemas(node[keyword], place, is_question or keyword in ("if", "not"))


def distinct_subschemas(schema):
    """A definition is one constraint wherever it is used, so only its first use is kept."""
    first_uses = {}
    for node, place, is_question in subschemas(schema):
        first_uses.setdefault(id(node), (node, place, is_question))
    return first_uses.values()


def is_constraint(node, keyword, place, is_question):
    """Whether a keyword can decide a verdict. Strict validators and clear messages need some that cannot."""
    if keyword in ANNOTATIONS or keyword in ("properties", "patternProperties", "allOf"):
        return False
    if is_question and keyword in ("type", "required"):  # Data that fails these is rejected outside the question.
        return False
    if keyword == "type":
        return not node.keys() & {"enum", "const"} and place[-1:] != (KEY,)  # A key is always a string.
    return (keyword, node[keyword]) != ("additionalProperties", True)


def mutations(schema):
    """Each way to drop one constraint or to move one bound: a place, a label and the schemas' new contents."""
    types = defaultdict(list)  # Strict validators want a value's type repeated, so its copies are one constraint.
    for node, place, is_question in distinct_subschemas(schema):
        for keyword, value in node.items():
            if not is_constraint(node, keyword, place, is_question):
                continue
            without = {key: kept for key, kept in node.items() if key != keyword}
            if keyword == "type":
                types[place, value].append((node, without))
                continue
            yield place, f"no {keyword}", [(node, without)]
            if keyword in ("required", "enum", "anyOf"):
                for one in value:
                    yield place, f"{keyword} without {one}", [(node, node | {keyword: [v for v in value if v != one]})]
            elif keyword.startswith(("min", "max")):
                for moved in (value - 1, value + 1):
                    yield place, f"{keyword} of {moved}", [(node, node | {keyword: moved})]
    for (place, kind), copies in types.items():
        yield place, f"no type {kind}", copies


@contextmanager
def mutated(changes):
    def swap(pairs):
        for node, contents in pairs:
            node.clear()
            node.update(contents)

    originals = [(node, dict(node)) for node, _ in changes]
    swap(changes)
    yield
    swap(originals)


def survivors(schema, tests):
    """The mutations that no case notices. In stock jsonschema `$` lets a final newline by, so its guard counts too."""
    for place, label, changes in list(mutations(schema)):
        path = ".".join(place)
        likeliest_first = sorted(tests, key=lambda test: not test["description"].startswith(path))
        with mutated(changes):
            if not any(misjudged(Draft7Validator(schema).is_valid, likeliest_first)):
                yield f"{path}: {label}"


@every_format
def test_removing_any_constraint_fails_a_case(name):
    assert list(survivors(exported("dist", name), cases(name))) == []


def test_a_gap_in_the_suite_is_found():
    thinned = [test for test in cases("chiron-seat") if test["description"] != "name: 33 characters"]
    assert list(survivors(exported("dist", "chiron-seat"), thinned)) == ["name: no maxLength", "name: maxLength of 33"]
