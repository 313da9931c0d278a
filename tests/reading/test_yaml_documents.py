"""YAML files that hold several documents."""

import json

import pytest

SCHEMA = {
    "type": "object",
    "required": ["name"],
    "properties": {"name": {"type": "string"}, "width": {"type": "integer"}, "note": {}},
}


@pytest.fixture
def findings_for(project):
    project.write("schema.json", json.dumps(SCHEMA))
    return lambda text: project.write("beds.yaml", text).check("beds.yaml", "--schema", "schema.json").json["findings"]


def places(findings):
    return [(finding["rule"], finding["line"], finding["column"], finding["pointer"]) for finding in findings]


def test_each_document_is_validated_by_itself(findings_for):
    findings = findings_for("name: north\n---\n# Nothing\n---\nname: south\nwidth: wide\n---\nwidth: 2\n---\n- east\n")
    assert places(findings) == [("schema", 6, 8, "/1/width"), ("schema", 8, 1, "/2"), ("schema", 10, 1, "/3")]
    assert findings[0]["message"].startswith("width must be")
    assert findings[1]["message"] == "the document has no name"


@pytest.mark.parametrize("after", ["---\n", "...\n", "---\n# Nothing\n---\n"])
def test_empty_documents_do_not_make_a_list_of_one_document(findings_for, after):
    assert findings_for("width: wide\n" + after) == findings_for("width: wide\n") != []


def test_an_anchor_does_not_reach_the_next_document(findings_for):
    assert places(findings_for("name: &north north\n---\nname: *north\n")) == [("syntax", 3, 7, None)]


def test_a_later_document_is_read_like_the_first(findings_for):
    assert places(findings_for("name: a\nwidth: 1\n---\nname: b\nnote: >\n  Wet\n  width: 2\n")) == [
        ("swallowed-line", 7, 3, None)
    ]
    [finding] = findings_for("name: a\nwidth: 1\n---\nname: b width: 2\n")
    assert (finding["line"], finding["fixable"]) == (4, False)


def test_a_suppression_works_in_a_later_document(findings_for):
    assert findings_for("name: a\n---\nname: b\nwidth: wide # advisorlint: ignore[schema]\n") == []


def test_a_theseus_tools_file_is_one_document(project):
    path = "agents/quaymaster/tools.yaml"
    tools = project.copy("harbour").read(path)
    assert project.write(path, f"{tools}---\n{tools}").rules() == ["syntax"]


def test_a_first_key_without_its_colon_is_reported_on_its_own_line(findings_for):
    [finding] = findings_for("note\n  - north\n  - south\nname: beds\n")
    assert (finding["line"], finding["message"]) == (1, "this line is neither a key nor part of the value above")
