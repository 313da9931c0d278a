"""The flags of `check`, and standard input."""

import pytest
from workbench import FINANCE, SEAT, SKILL

FIRST_PERSON = "chiron/first-person"


@pytest.mark.parametrize(
    ("arguments", "status", "rules"),
    [
        ([], 1, ["unknown-key", FIRST_PERSON]),
        (["--fail-on", "error"], 0, ["unknown-key", FIRST_PERSON]),
        (["--select", "L7"], 1, [FIRST_PERSON]),
        (["--select", "L7", "--level", "strict"], 2, [FIRST_PERSON]),
        (["--ignore", "chiron"], 1, ["unknown-key"]),
        (["--ignore", "l7,unknown-key"], 0, []),
        (["--schema-only"], 1, ["unknown-key"]),
    ],
)
def test_flags(with_findings, arguments, status, rules):
    result = with_findings.check(*arguments)
    assert (result.status, result.rules) == (status, rules)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--select", "first-person"], FIRST_PERSON),
        (["--as", "chiron-set"], "chiron-seat"),
        (["--level", "harsh"], "strict"),
        (["--jobs", "0"], "from 1"),
        (["--unsafe-fixes"], "needs --fix"),
        (["-"], "--stdin-filename"),
        (["--config", "gone.toml"], "no configuration file"),
        (["--baseline", "gone.json"], "--write-baseline"),
    ],
)
def test_bad_usage_is_status_3_with_help(with_findings, arguments, says):
    result = with_findings.check(*arguments)
    assert (result.status, result.out) == (3, "")
    assert says in result.err


def test_a_file_that_cannot_be_read_fails_whatever_is_selected(project):
    assert project.write(SKILL, "# Beds\n").check("--select", "folder-name").rules == ["syntax"]


def test_standard_input_stands_in_for_the_named_file(with_findings):
    text = with_findings.read(FINANCE).replace("verbosty", "verbosity").replace("Ravi Thistlewood", "Nobody")
    assert with_findings.check("-", "--stdin-filename", FINANCE, stdin=text).rules == ["nexus/unknown-executive"]


def test_standard_input_with_no_name_is_judged_on_its_text_alone(with_findings):
    assert with_findings.check("-", "--as", "chiron-seat", stdin=with_findings.read(SEAT)).rules == [FIRST_PERSON]


def test_no_command_prints_the_help_and_does_not_pass(project):
    assert project.run() == (3, project.run("--help").out, "")


@pytest.mark.parametrize(
    ("names", "note"),
    [
        ([".advisorlint.toml"], ".advisorlint.toml is not read; rename it to advisorlint.toml\n"),
        (["../.advisorlint.yml"], "../.advisorlint.yml is not read; rewrite it as ../advisorlint.toml\n"),
        (
            [".advisorlint.toml", "advisorlint.toml"],
            ".advisorlint.toml is not read; put its settings in advisorlint.toml\n",
        ),
        (["../.advisorlint.toml", "advisorlint.toml"], ""),
    ],
)
def test_a_configuration_under_another_name_gets_a_note(project, names, note):
    for name in names:
        project.copy("boardroom").write(name, "")
    assert project.run("check").err.replace(str(project.root.parent), "..") == note
    assert project.run("check", "--config", names[0]).err == ""


@pytest.mark.parametrize("command", [["check", "--since", "HEAD"], ["init"], ["load", "."]])
def test_other_commands_give_that_note_once(project, command):
    project.copy("boardroom").write(".advisorlint.toml", "").commit()
    assert project.run(*command).err.count(".advisorlint.toml is not read") == 1
