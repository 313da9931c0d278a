"""The edits in a JSON or SARIF report make the changes that `--fix` makes."""

import re
from pathlib import Path

import pytest
from workbench import FINANCE, PRODUCT, SKILL, skill


def by_bytes(content, edit):
    end = edit["byteOffset"] + edit["byteLength"]
    return content[: edit["byteOffset"]] + edit["text"].encode() + content[end:]


def by_region(content, replacement):
    region, inserted = replacement["deletedRegion"], replacement.get("insertedContent", {"text": ""})
    if "byteOffset" in region:
        return by_bytes(content, region | inserted)
    text = content.decode()
    line_starts = [int(text.startswith("\ufeff")), *(match.end() for match in re.finditer("\n", text))]
    start = line_starts[region["startLine"] - 1] + region["startColumn"] - 1
    end = line_starts[region["endLine"] - 1] + region["endColumn"] - 1
    return (text[:start] + inserted["text"] + text[end:]).encode()


def one_way(project):
    project.copy("boardroom")
    text = project.read(FINANCE)
    first = text.index("[[relationships]]")
    project.write(FINANCE, text[:first] + text[text.index("[[relationships]]", first + 1) :])
    deputy = text[:first].replace("Odile Marchbank", "Imre Fallowfield")
    project.write("executives/deputy.identity.toml", deputy.replace("\n", "\r\n"))


def missing_copy(project):
    min(project.copy("quest").root.glob(".claude/skills/*/SKILL.md")).unlink()


CASES = [
    (lambda project: project.write(SKILL, skill(description="🌱 Use when: wet##[a]").replace("\n", "\r\n")), True),
    (lambda project: project.write(SKILL, skill("licence: MIT\n", "Größe.")), False),
    (lambda project: project.write(SKILL, "\ufeff" + skill()), True),
    (one_way, False),
    (missing_copy, False),
]


@pytest.mark.parametrize(("set_up", "is_safe"), CASES)
def test_the_edits_give_the_fixed_files(project, set_up, is_safe):
    set_up(project)
    from_json, from_sarif = project.contents(), project.contents()
    [finding] = project.check().json["findings"]
    for edit in reversed(finding["fix"]["edits"]):
        from_json[edit["path"]] = by_bytes(from_json.get(edit["path"], b""), edit)
    [result] = project.run("check", "--format", "sarif").json["runs"][0]["results"]
    [fix] = result["fixes"]
    for change in fix["artifactChanges"]:
        path = change["artifactLocation"]["uri"]
        for replacement in reversed(change["replacements"]):
            from_sarif[path] = by_region(from_sarif.get(path, b""), replacement)
    assert finding["fix"]["safe"] is fix["properties"]["safe"] is is_safe
    project.run("check", "--fix", "--unsafe-fixes")
    assert from_json == from_sarif == project.contents()


def test_an_edit_has_lines_and_columns(project):
    [finding] = project.write(SKILL, skill("licence: MIT\n")).check().json["findings"]
    [edit] = finding["fix"]["edits"]
    assert [edit[key] for key in ("line", "column", "endLine", "endColumn", "text")] == [4, 1, 4, 8, "license"]


def test_a_fix_that_cannot_be_made_is_left_out(project):
    project.copy("boardroom").edit(PRODUCT, "[voice]", "[voice]\nverbosty_level = 1\nAssertiveness_ = 1")
    Path(PRODUCT).chmod(0o444)
    assert {finding["fix"] for finding in project.check().json["findings"]} == {None}


def test_a_private_format_gets_none(project):
    person = next(path for path in project.copy("almanac").contents() if "/people/" in path)
    project.edit(person, "\nname: ", "\nname: Zebedee: ")
    [finding] = project.check(person).json["findings"]
    assert (finding["fixable"], finding["fix"]) == (True, None)
    assert "Zebedee" not in project.run("check", "--format", "sarif").out
