"""Agents in the hosts' own formats, plugins, and Campaign Mode's profiles."""

import json
import os

import pytest
from workbench import SKILL, skill

AGENT = ".claude/agents/pruner.md"
PLUGIN = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
CODEX = ".codex/agents/pruner.toml"
PACK = "profile-packs/night-train"


def agent(extra=""):
    return f"---\nname: pruner\ndescription: Prunes.\n{extra}---\nCut above a bud.\n"


def formats(project):
    report = project.write(SKILL, skill()).check().json
    return {file["path"]: file["format"] for file in report["files"] if file["path"] != SKILL}


@pytest.mark.parametrize(
    ("path", "format"),
    [
        (".claude/agents/a/b/c/pruner.md", "claude-agent"),
        ("kit/agents/trees/pruner.md", "claude-agent"),
        (".github/agents/pruner.md", "copilot-agent"),
        ("any/pruner.agent.md", "copilot-agent"),
        ("kit/agents/pruner/SKILL.md", "agent-skill"),
        ("docs/agents/pruner.md", None),
        ("kit/docs/agents/pruner.md", None),
        (".claude/agents/README.md", None),
    ],
)
def test_which_files_are_agents(project, path, format):
    project.write("kit/.claude-plugin/.keep", "").write(".claude/agents/.keep", "").write(path, agent())
    assert formats(project).get(path) == format


@pytest.mark.parametrize("text", ["# Notes\n\n---\n\nNote: none.\n", f"# Example\n\n```\n{agent()}```\n", ""])
def test_a_file_with_no_frontmatter_is_a_note(project, text):
    assert formats(project.write(AGENT, text)) == {}


@pytest.mark.parametrize(
    "text",
    [f"\n{agent()}", f"# Pruner\n{agent()}", f"```markdown\n{agent()}```", agent()[4:], agent().replace("\n---", "")],
)
def test_damaged_frontmatter_is_no_note(project, text):
    assert project.write(AGENT, text).rules() == ["syntax"]


@pytest.mark.parametrize(
    ("line", "marks"),
    [
        ("tools: Read, Bash(git add, git rm), mcp__soil__probe, SomeNewTool", []),
        ('tools: "*"', []),
        ("tools: []", []),
        ("tools: MultiEdit", []),
        ("tools: Read, grep, Bsah(ls)", ["grep", "Bsah"]),
        ('tools: ["Read", "WebSerch"]', ["WebSerch"]),
        ("tools: Read Grep", ["tools"]),
        ("tools: [spade, rake]", ["tools"]),
        ("allowedTools: Read", ["allowedTools"]),
        ("allowed-tools: Read\ntools: Read", []),
    ],
)
def test_tools(project, line, marks):
    assert project.write(AGENT, agent(f"{line}\n")).marks(level="strict") == [("agent/tools", mark) for mark in marks]


def test_tools_are_fixed_only_as_a_guess(project):
    before = project.write(AGENT, agent("allowed-tools: Read, grep\n")).contents()
    assert (project.run("check", "--fix").status, project.contents()) == (1, before)
    project.run("check", "--fix", "--unsafe-fixes")
    assert project.read(AGENT) == agent("tools: Read, Grep\n")


@pytest.mark.parametrize(("model", "rules"), [("opus", []), ("vendor.model-4-1", []), ("Opus", ["agent/model"])])
def test_models(project, model, rules):
    assert project.write(AGENT, agent(f"model: {model}\n")).rules() == rules


def test_agents_of_two_folders_may_share_a_name(project):
    assert project.write(AGENT, agent()).write(f"other/{AGENT}", agent()).rules() == []


@pytest.mark.parametrize(("registered", "errors"), [("./agents/pruner.toml", 1), ("agents/other.toml", 3)])
def test_a_registered_codex_agent_needs_no_keys_but_keeps_their_types(project, registered, errors):
    project.write(".codex/config.toml", f'[agents.pruner]\nconfig_file = "{registered}"')
    assert project.write(CODEX, 'name = 4\nmodel = "small"').rules() == ["schema"] * errors


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"skills": ".", "agents": ["./team/a.md"], "mcpServers": {"soil": {"command": "./gone"}}}, []),
        ({"mcpServers": "https://example.invalid/soil.mcpb"}, []),
        ({"commands": ["./team", "./Team"]}, ["plugin/missing-path"]),
        ({"skills": "./../project/../elsewhere"}, ["plugin/missing-path"]),
        ({"agents": "./team/"}, ["plugin/refused-path"]),
        ({"agents": "./gone/"}, ["plugin/missing-path"]),
        ({"hooks": ["./hooks/../hooks/hooks.json"]}, ["plugin/refused-path"]),
        ({"skills": "gone"}, ["schema"]),
    ],
)
def test_a_plugins_paths(project, fields, rules):
    project.write("team/a.md", "").write("hooks/hooks.json", "{}")
    assert project.write(PLUGIN, json.dumps({"name": "garden", **fields})).rules() == rules


def test_a_missing_path_gets_the_nearest_one(project):
    project.write("team/pruner.md", "").write(PLUGIN, '{"name": "garden", "agents": "./taem/pruner.md"}')
    assert project.findings()[0].help == 'did you mean "./team/pruner.md"?'


@pytest.mark.parametrize(
    ("metadata", "source", "rules"),
    [
        ({}, "./kits/garden", []),
        ({}, {"source": "github", "repo": "club/garden"}, []),
        ({}, "kits/garden", ["plugin/refused-path"]),
        ({}, "garden", ["plugin/missing-path"]),
        ({"pluginRoot": "./kits"}, "garden", []),
        ({"pluginRoot": "./kits"}, "./pond", ["plugin/missing-path"]),
    ],
)
def test_a_marketplaces_sources(project, metadata, source, rules):
    entry = {"name": "garden", "source": source, "agents": "./not-checked.md"}
    data = {"name": "club", "owner": {"name": "Club"}, "metadata": metadata, "plugins": [entry]}
    assert project.write("kits/garden/.keep", "").write(MARKETPLACE, json.dumps(data)).rules() == rules


def test_an_incomplete_pack_has_one_finding_whichever_files_are_checked(project):
    project.copy("night-train")
    os.remove(f"{PACK}/bear.md")
    assert [finding.path for finding in project.findings()] == [f"{PACK}/cat.md"]
    assert project.rules(f"{PACK}/owl.md") == ["profile/incomplete-pack"]


def test_profiles_in_use_need_not_be_a_whole_pack(project):
    project.copy("night-train").write(".campaign/profiles/owl.md", project.read(f"{PACK}/owl.md"))
    assert project.rules() == []


@pytest.mark.parametrize(
    ("name", "manifest"),
    [
        ("claude-agent", 'files = [".claude/agents/*.md"]'),
        ("claude-agent", 'extends = "claude-agent"'),
        ("helper", 'files = ["*.md"]\npriority = -5'),
        ("helper", 'extends = "claude-agent"'),
    ],
)
def test_a_users_format_wins_over_a_hosts(project, name, manifest):
    project.write("advisorlint.toml", 'formats = ["formats"]').write(AGENT, agent())
    project.write(f"formats/{name}/format.toml", f"version = 1\n{manifest}")
    result = project.write(f"formats/{name}/schema.json", '{"required": ["owner"]}').check()
    assert ([file["format"] for file in result.json["files"]], result.rules) == ([name], ["schema"])
