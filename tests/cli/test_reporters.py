"""Each output format, and text that would like to be more than text."""

import re
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from workbench import FINANCE, SKILL, skill

from advisorlint.cli import console

HOSTILE_PATH = 'a,b: 100%\n::error::<x>&"\x1b[31m/boss.identity.toml'
HOSTILE_VALUE = '"]]><b>&%0A\\n::stop::\\u001b[2J\\u0000\\u202e[a](b) \x9b"'
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture
def hostile(project):
    text = project.copy("boardroom", "source").read(f"source/{FINANCE}").partition("[[relationships]]")[0]
    return project.write(HOSTILE_PATH, text.replace('"ANALYTICAL"', HOSTILE_VALUE))


def test_the_text_report(project):
    project.copy("boardroom").edit(FINANCE, "ANALYTICAL", "DIRECTVE").edit(FINANCE, "red_lines", "redLines")
    assert project.run("check", FINANCE).out == (
        "warning[key-case]: soul.redLines is not in snake_case\n"
        f"  --> {FINANCE}:9:1\n"
        "   |\n"
        ' 9 | redLines = ["Will not borrow against the maintenance reserve"]\n'
        "   | ^^^^^^^^\n"
        "   = help: write red_lines\n\n"
        'error[schema]: voice.style cannot be "DIRECTVE"\n'
        f"  --> {FINANCE}:13:9\n"
        "   |\n"
        '13 | style = "DIRECTVE"\n'
        "   |         ^^^^^^^^^^\n"
        '   = help: did you mean "DIRECTIVE"? '
        "The choices are ANALYTICAL, DIRECTIVE, COLLABORATIVE, VISIONARY, PRAGMATIC\n\n"
        "    1  error    schema\n"
        "    1  warning  key-case\n\n"
        "Checked 1 file: 1 error, 1 warning.\n"
        "Fixable: 1 with --fix and 1 with --fix --unsafe-fixes.\n"
    )


def test_the_json_report(project):
    place = {"path": SKILL, "line": 4, "column": 16, "endLine": 4, "endColumn": 17}
    edit = place | {"byteOffset": 55, "byteLength": 1, "text": '"4"'}
    assert project.write(SKILL, skill("compatibility: 4\n")).check().json == {
        "version": 1,
        "files": [{"path": SKILL, "format": "agent-skill", "status": "fail"}],
        "findings": [
            {
                "path": SKILL,
                "line": 4,
                "column": 16,
                "endLine": 4,
                "endColumn": 17,
                "rule": "schema",
                "code": None,
                "severity": "error",
                "message": "compatibility must be text, not the number 4",
                "help": 'put it in quotes: "4"',
                "pointer": "/compatibility",
                "fixable": True,
                "fix": {"title": "Put the value in quotes", "safe": True, "edits": [edit]},
            }
        ],
        "summary": {"files": 1, "errors": 1, "warnings": 0, "infos": 0},
    }


@pytest.mark.parametrize(("no_colour", "is_coloured"), [("", True), ("1", False)])
def test_colour_is_for_a_terminal_that_wants_it(project, monkeypatch, no_colour, is_coloured):
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in project.write(SKILL, skill("licence: MIT\n")).run("check").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[" in project.run("check").out) == is_coloured


def test_a_long_run_shows_progress_on_a_terminal_only(project, monkeypatch):
    monkeypatch.setattr(console, "_SECONDS_BEFORE_PROGRESS", -1)
    monkeypatch.setenv("TERM", "xterm")
    piped = project.copy("council").run("check")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = project.run("check")
    assert (piped.err, shown.out) == ("", piped.out)
    assert "Checking" in shown.err


@pytest.mark.parametrize("format", ["text", "concise", "json", "sarif", "github", "junit"])
def test_no_control_character_comes_out(hostile, format):
    result = hostile.run("check", "--format", format)
    assert result.status == 2
    assert not CONTROLS.search(result.out)
    assert "\n::" not in result.out


def test_a_github_annotation_is_one_command(hostile):
    [line] = hostile.run("check", "--format", "github").out.splitlines()
    _, command, message = line.split("::", 2)
    fields = dict(pair.split("=", 1) for pair in command.removeprefix("error ").split(","))
    assert unquote(fields["file"]) == HOSTILE_PATH.replace("\x1b", "\\u001b")
    assert (fields["line"], fields["col"], fields["title"]) == ("13", "9", "advisorlint (schema)")
    assert "&%0A" in unquote(message)


def test_junit_is_well_formed_and_counts_its_cases(hostile):
    root = ElementTree.fromstring(hostile.run("check", "--format", "junit").out)
    assert (root.get("tests"), root.get("failures")) == ("5", "1")
    assert "]]><b>&" in root.find(".//failure").get("message")


def test_in_junit_a_warning_fails_only_when_it_fails_the_run(project):
    project.write(SKILL, skill("licence: MIT\n"))
    outputs = (project.run("check", "--format", "junit", "--fail-on", least).out for least in ("warning", "error"))
    assert [ElementTree.fromstring(output).get("failures") for output in outputs] == ["1", "0"]


def test_sarif_has_the_place_and_the_rules_help(hostile):
    [run] = hostile.run("check", "--format", "sarif").json["runs"]
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert unquote(place["artifactLocation"]["uri"]) == HOSTILE_PATH
    assert (place["region"]["startLine"], place["region"]["startColumn"]) == (13, 9)
    assert "](" not in result["message"]["text"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["help"]["markdown"].startswith("## schema")
