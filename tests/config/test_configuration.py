"""The configuration file: where it is found, what it sets, and its mistakes."""

import os

import pytest
from workbench import FINANCE, SKILL, skill

FIRST_PERSON = "chiron/first-person"


def severities(result):
    return {one["rule"]: one["severity"] for one in result.json["findings"] if one["severity"] != "info"}


@pytest.mark.parametrize(
    ("configuration", "expected"),
    [
        ('level = "strict"', {"unknown-key": "warning", FIRST_PERSON: "error"}),
        ('select = ["chiron"]', {FIRST_PERSON: "warning"}),
        ('severity = {L7 = "error", chiron = "off", unknown-key = "off"}', {FIRST_PERSON: "error"}),
        ('exclude = ["finance-*"]', {FIRST_PERSON: "warning"}),
        ('[[overrides]]\npaths = ["skills/"]\nignore = ["L7", "unknown-key"]', {"unknown-key": "warning"}),
        ('[[overrides]]\npaths = ["skills/"]\nformat = "agent-skill"', {"unknown-key": "warning"}),
    ],
)
def test_a_configuration(with_findings, configuration, expected):
    assert severities(with_findings.write("advisorlint.toml", configuration).check()) == expected


def test_pyproject_is_found_from_a_folder_below_and_flags_win(with_findings, monkeypatch):
    with_findings.write("pyproject.toml", '[tool.advisorlint]\nlevel = "strict"\n').write(
        "skills/pyproject.toml", "[project]\n"
    )
    monkeypatch.chdir("skills")
    assert (with_findings.check().status, with_findings.check("--level", "standard").status) == (2, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_pyproject_in_another_encoding_is_an_error_only_if_it_has_our_table(with_findings, encoding):
    text = '[project]\nname = "café"\n'
    assert with_findings.write("pyproject.toml", text.encode(encoding)).check().status == 1

    text += '[tool.advisorlint]\nlevel = "strict"\n'
    result = with_findings.write("pyproject.toml", text.encode(encoding)).run("check")
    assert (result.status, "UTF-8" in result.err) == (3, True)


def test_a_pyproject_that_cannot_be_read_is_not_passed_over(with_findings):
    os.symlink("moved.toml", "pyproject.toml")
    result = with_findings.run("check")
    assert (result.status, "it links to moved.toml" in result.err) == (3, True)


def test_an_override_gives_a_format_to_files_of_another_name(project):
    project.write("advisorlint.toml", '[[overrides]]\npaths = ["*.skill.md"]\nformat = "agent-skill"')
    assert project.write("beds/beds.skill.md", skill("licence: MIT\n")).check().rules == ["unknown-key"]


def test_a_name_in_one_pattern_gives_no_format_to_the_folder_of_another(project):
    project.write("advisorlint.toml", '[[overrides]]\npaths = ["beds/", "old/*.md"]\nformat = "agent-skill"')
    project.write(SKILL, skill()).write("beds/notes.md", "Notes.")
    assert [file["path"] for file in project.check().json["files"]] == [SKILL]


@pytest.mark.parametrize(
    ("configuration", "place", "says"),
    [
        ('\nlevle = "strict"', "2:1", '"level"'),
        ('level = "strickt"', "1:9", '"strict"'),
        ("level = strict", "1:9", "quotes"),
        ('ignore = ["L7", "unknwon-key"]', "1:17", '"unknown-key"'),
        ('[[overrides]]\npaths = ["a"]\nformat = "seat"', "3:10", "chiron-seat"),
        ('formats = ["gone"]', "1:12", "format.toml"),
        ("exclude = ['drafts\\']", "1:12", ".gitignore"),
        ('[severity]\nchiron/alias = "off"', "2:1", "in quotes"),
        ("version = 2", "1:11", "must be 1"),
        ("select = []", "1:1", "is empty"),
        ('exclude = ["./skills"]', "1:12", "can match nothing"),
    ],
)
def test_a_mistake_in_it_has_a_position(with_findings, configuration, place, says):
    result = with_findings.write("advisorlint.toml", configuration).check()
    assert (result.status, result.out) == (3, "")
    assert f"advisorlint.toml:{place}\n" in result.err
    assert says in result.err


def test_a_note_names_a_configuration_that_is_not_used(project):
    project.copy("boardroom").write("executives/advisorlint.toml", 'level = "strict"')
    assert "--config executives/advisorlint.toml" in project.run("check", "executives").err
    assert project.run("check", "executives", "--config", "executives/advisorlint.toml").err == ""
    assert project.run("check").err == ""


@pytest.mark.parametrize("arguments", [[f"other/{SKILL}"], ["other"], ["-", "--stdin-filename", f"other/{SKILL}"]])
def test_naming_anything_in_another_project_notes_its_unused_configuration(project, arguments):
    project.write(f"other/{SKILL}", skill()).write("other/advisorlint.toml", 'level = "strict"')
    assert project.run("check", *arguments, stdin=skill()).err.count("add --config other/advisorlint.toml") == 1


@pytest.mark.parametrize("command", [["graph", "other"], ["convert", f"other/{FINANCE}", "--to", "json"]])
def test_a_note_says_that_the_configuration_of_another_project_is_not_used(project, command):
    project.copy("boardroom", to="other").write("other/advisorlint.toml", 'level = "strict"')
    assert "--config other/advisorlint.toml" in project.run(*command).err
    assert project.run(*command, "--config", "other/advisorlint.toml").err == ""
