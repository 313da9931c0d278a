"""The schemas explain themselves to an author in an editor, and give a code generator what it needs."""

import re
from collections import defaultdict

import pytest
from exported_schemas import FORMATS, exported
from jsonschema import Draft7Validator

ITEM = "[]"
ENTRY = "{}"  # The value of a key that the author chooses.

every_format = pytest.mark.parametrize("name", FORMATS)


def dist_schema(name):
    return exported("dist", name)


def subschemas(node, path=(), *, with_conditions=False):
    """Each schema in a schema, with its data path. One under `if` or `not` only tests a value, and is optional."""
    yield path, node
    children = [((*path, key), child) for key, child in node.get("properties", {}).items()]
    children += [(path, child) for child in [*node.get("allOf", []), *node.get("anyOf", [])]]
    keywords = ("then", "else", "if", "not") if with_conditions else ("then", "else")
    children += [(path, node[keyword]) for keyword in keywords if keyword in node]
    if "items" in node:
        children.append(((*path, ITEM), node["items"]))
    if isinstance(node.get("additionalProperties"), dict):
        children.append(((*path, ENTRY), node["additionalProperties"]))
    for child_path, child in children:
        yield from subschemas(child, child_path, with_conditions=with_conditions)


def subschemas_by_path(name):
    grouped = defaultdict(list)
    for path, node in subschemas(dist_schema(name)):
        grouped[path].append(node)
    return grouped


def paths_without(keyword, name, *, where):
    """The data paths at which some subschema meets the condition and none has the keyword."""
    return [
        path
        for path, nodes in subschemas_by_path(name).items()
        if any(map(where, nodes)) and not any(node.get(keyword) for node in nodes)
    ]


def is_object(node):
    return node.get("type") == "object"


def values_at(data, path):
    if not path:
        yield data
    elif path[0] == ITEM and isinstance(data, list):
        for item in data:
            yield from values_at(item, path[1:])
    elif path[0] == ENTRY and isinstance(data, dict):
        for value in data.values():
            yield from values_at(value, path[1:])
    elif isinstance(data, dict) and path[0] in data:
        yield from values_at(data[path[0]], path[1:])


@every_format
def test_every_property_has_a_description(name):
    undescribed = paths_without("description", name, where=lambda _: True)
    assert [path for path in undescribed if path[-1:] not in ((ITEM,), (ENTRY,))] == []


@every_format
def test_a_description_opens_with_whole_sentences(name):
    """Help texts quote the first line."""
    descriptions = [node["description"] for _, node in subschemas(dist_schema(name)) if "description" in node]
    first_lines = [description.partition("\n")[0] for description in descriptions]
    assert [line for line in first_lines if not re.fullmatch(r"[A-Z].*\.", line)] == []


@every_format
def test_every_enum_value_is_explained(name):
    enums = {path: node for path, node in subschemas(dist_schema(name)) if "enum" in node}
    explained = {path: re.findall(r"^- (\S+): \S", node["description"], re.MULTILINE) for path, node in enums.items()}
    assert explained == {path: node["enum"] for path, node in enums.items()}


@every_format
def test_every_object_and_enum_has_a_title(name):
    assert paths_without("title", name, where=lambda node: is_object(node) or "enum" in node) == []


@every_format
def test_titles_make_distinct_type_names(name):
    titles = list({id(node): node["title"] for _, node in subschemas(dist_schema(name)) if "title" in node}.values())
    assert [title for title in titles if not re.fullmatch(r"[A-Z][A-Za-z]*( [A-Za-z]+)+", title)] == []
    assert len({title.replace(" ", "").lower() for title in titles}) == len(titles)


def test_a_title_means_one_type_in_all_formats():
    meanings = defaultdict(list)
    for name in FORMATS:
        for _, node in subschemas(dist_schema(name)):
            if "title" in node:
                meanings[node["title"]].append(node)
    assert [title for title, nodes in meanings.items() if any(node != nodes[0] for node in nodes)] == []


@every_format
def test_every_object_has_an_example(name):
    assert paths_without("examples", name, where=is_object) == []


@every_format
def test_every_example_is_valid(name):
    errors = [
        (path, error.message)
        for path, node in subschemas(dist_schema(name))
        for example in node.get("examples", [])
        for error in Draft7Validator(node).iter_errors(example)
    ]
    assert errors == []


@every_format
def test_examples_use_only_listed_keys(name):
    """A dist schema accepts any key, so a misspelt one would pass as valid."""
    listed = defaultdict(set)
    for path, nodes in subschemas_by_path(name).items():
        if not any(node.get("additionalProperties") for node in nodes):
            listed[path].update(key for node in nodes for key in node.get("properties", {}))
    unlisted = [
        (*path, key)
        for base, node in subschemas(dist_schema(name))
        for example in node.get("examples", [])
        for path, keys in listed.items()
        if keys and path[: len(base)] == base
        for value in values_at(example, path[len(base) :])
        if isinstance(value, dict)
        for key in value.keys() - keys
    ]
    assert unlisted == []


@every_format
def test_patterns_are_anchored_and_portable(name):
    """Generated pydantic models match from the start of the text, and engines disagree on shorthand classes."""
    nodes = subschemas(dist_schema(name), with_conditions=True)
    patterns = [node["pattern"] for _, node in nodes if "pattern" in node]
    assert [pattern for pattern in patterns if not pattern.startswith("^")] == []
    assert [pattern for pattern in patterns if re.search(r"\\[A-Za-z]|\(\?", pattern)] == []
