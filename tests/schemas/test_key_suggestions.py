"""Which known key is suggested for an unknown one."""

import json

import pytest
from workbench import FINANCE, SKILL, skill


def helps(project, *paths, **options):
    return [(finding.rule, finding.help) for finding in project.findings(*paths, **options)]


@pytest.mark.parametrize(
    "extra",
    [
        "agents: [planner, digger]\n",
        "licenses: [MIT, ISC]\n",
        "license: MIT\nlicence: ISC\n",
        "tools: [spade, hoe]\n",
        "tools: Read the soil first\n",
        "tools: {Read: true}\n",
        "allowed-tools: Read\ntools: Read\n",
    ],
)
def test_a_key_that_cannot_be_the_known_one_is_allowed_at_an_open_top_level(project, extra):
    assert helps(project.write(SKILL, skill(extra))) == []


@pytest.mark.parametrize(
    "value", ["Read", "Read, Grep", "Read Grep", "[Glob, Edit]", "Bash(git:*)", "mcp__seeds__list"]
)
def test_tools_with_the_hosts_tool_names_means_allowed_tools(project, value):
    project.write(SKILL, skill(f"tools: {value}\n"))
    [(rule, help_text)] = helps(project)
    assert (rule, help_text.startswith('did you mean "allowed-tools"?')) == ("unknown-key", True)
    assert "approves the listed tools in advance" in help_text
    project.run("check", "--fix", "--unsafe-fixes")
    assert project.read(SKILL) == skill(f"tools: {value}\n")


@pytest.mark.parametrize("lines", ['verbosty = "high"', "verbosty = 0.1\nverbosity = 0.1"])
def test_in_a_closed_map_the_key_is_reported_with_no_suggestion(project, lines):
    old = next(line for line in project.copy("boardroom").read(FINANCE).splitlines() if line.startswith("verbosity"))
    [finding] = project.edit(FINANCE, old, lines).findings(FINANCE)
    assert (finding.rule, finding.help.split(",")[0], finding.fixable) == ("unknown-key", "remove it", False)


@pytest.mark.parametrize(("value", "meant"), [("east", "pier"), ("[east]", "piers")])
def test_the_value_decides_between_two_near_keys(project, value, meant):
    properties = {"pier": {"type": "string"}, "piers": {"type": "array"}}
    project.write("advisorlint.toml", 'formats = ["crew"]').write("crew/format.toml", 'version = 1\nfiles = ["*.yaml"]')
    project.write("crew/schema.json", json.dumps({"properties": properties})).write("a.yaml", f"pierz: {value}")
    assert helps(project, config="advisorlint.toml") == [("unknown-key", f'did you mean "{meant}"?')]


def test_a_typo_of_a_boolean_key_is_reported_with_yes_or_no_too(project):
    assert project.write(SKILL, skill("user-invokable: no\n")).marks() == [("unknown-key", "user-invokable")]


def test_each_file_decides_the_conditions_of_its_schema_anew(project):
    schema = {
        "properties": {"kind": {}, "length": {}},
        "if": {"properties": {"kind": {"const": "bed"}}},
        "then": {"properties": {"length": {"type": "number"}}},
        "else": {"properties": {"length": {"type": "string"}}},
    }
    project.write("advisorlint.toml", 'formats = ["formats"]').write("formats/plot/schema.json", json.dumps(schema))
    project.write("formats/plot/format.toml", 'version = 1\nfiles = ["plots/*.yaml"]')
    for kind in ("bed", "path"):
        project.write(f"plots/{kind}.yaml", f"kind: {kind}\nlenght: 3\n")
    assert [finding.fixable for finding in project.findings(config="advisorlint.toml")] == [True, False]
