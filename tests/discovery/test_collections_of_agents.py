"""Agents that are kept in a repository's own folders, to be copied to a host's."""

import shlex

import pytest
from workbench import skill

OVERRIDE = '[[overrides]]\npaths = ["orchard/"]\nformat = "claude-agent"'


def agent(name):
    return f"---\nname: {name}\ndescription: Prunes.\n---\nCut above a bud.\n"


@pytest.fixture
def orchard(project):
    project.write("orchard/pruner.md", agent("pruner")).write("orchard/fruit/grafter.md", agent("grafter")[4:])
    project.write("orchard/README.md", agent("example")).write("orchard/CONTRIBUTING.md", "# Helping\n")
    return project.write("orchard/beds/SKILL.md", skill()).write("orchard/logo.svg", "").write("orchard/a.toml", "")


def agents(result):
    return {file["path"]: file["status"] for file in result.json["files"] if file["format"] == "claude-agent"}


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_folder_without_the_usual_paths_gives_its_files_of_the_right_extension(orchard, by_flag):
    orchard.write("advisorlint.toml", 'exclude = ["old/"]\n' + ("" if by_flag else OVERRIDE))
    orchard.write("orchard/old/a.md", agent("a")).write("orchard/b.md", agent("b")).write("orchard/.gitignore", "b.md")
    arguments = ["--as", "claude-agent", "orchard"] if by_flag else []
    assert agents(orchard.check(*arguments)) == {"orchard/fruit/grafter.md": "fail", "orchard/pruner.md": "pass"}


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_folder_with_a_usual_path_gives_only_those(orchard, by_flag):
    orchard.write("advisorlint.toml", "" if by_flag else OVERRIDE)
    orchard.write("orchard/agents/tier.md", agent("tier")).write("orchard/agents/notes.md", "# Notes\n")
    arguments = ["--as", "claude-agent", "orchard"] if by_flag else []
    assert agents(orchard.check(*arguments)) == {"orchard/agents/tier.md": "pass"}


def test_an_override_gives_a_named_file_the_same_format(orchard):
    result = orchard.write("advisorlint.toml", OVERRIDE).check("orchard/fruit/grafter.md")
    assert agents(result) == {"orchard/fruit/grafter.md": "fail"}


@pytest.mark.parametrize(
    ("name", "text", "count", "says"),
    [
        ("pruner{}.md", agent("pruner{}"), 3, "3 files there look like Claude Code subagents"),
        ("pruner{}.md", agent("pruner{}"), 1, "1 file there looks like a Claude Code subagent"),
        ("pruner{}.toml", 'name = "a{}"\ndescription = "b"\ndeveloper_instructions = "c"', 2, "Codex custom agents"),
    ],
)
def test_with_nothing_found_the_message_gives_a_command_that_works(project, name, text, count, says):
    project.write("my orchard/README.md", agent("example")).write("my orchard/notes.md", "# Notes\n")
    for number in range(count):
        project.write(f"my orchard/{name.format(number)}", text.format(number))
    result = project.run("check", "my orchard")
    assert (result.status, says in result.err, "*" in result.err) == (3, True, False)
    _, *arguments = shlex.split(result.err.split("`")[1])
    assert project.run(*arguments).out.startswith(f"Checked {count} file")
