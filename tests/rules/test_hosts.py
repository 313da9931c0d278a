"""Claude Code's and Copilot's agents, and Campaign Mode's profiles."""

import os

import pytest
from workbench import SKILL, marked, skill

AGENT = ".claude/agents/pruner.md"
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
        (".gemini/agents/pruner.agent.md", "gemini-agent"),
        (".gemini/agents/_pruner.md", None),
        (".opencode/agent/trees/pruner.md", "opencode-agent"),
        ("kit/.opencode/agents/pruner.md", "opencode-agent"),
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


@pytest.mark.parametrize(
    ("extra", "marks"),
    [
        ('color: "red --- dark"\n', [("error", "---")]),
        ("# --- tools ---\n", [("error", "---")]),
        ("tools: [Read,\nGrep]\n", [("error", "Grep]")]),
        ('model: "opus"# dear\n', [("warning", "# dear")]),
    ],
)
def test_yaml_that_claude_code_cannot_read_is_an_error_in_an_agent(project, extra, marks):
    findings = project.write(AGENT, agent(extra)).findings(select=["unportable-yaml"])
    assert [(finding.severity, marked(finding)) for finding in findings] == marks


@pytest.mark.parametrize(
    ("path", "extra", "marks"),
    [
        ("agents/pruner.md", "permissionMode: plan\nmcpServers: [soil]\n", ["permissionMode", "mcpServers"]),
        ("agents/pruner.md", "hooks:\nmcpServers: []\n", []),
        (AGENT, "permissionMode: plan\n", []),
    ],
)
def test_keys_that_only_a_plugins_agent_loses(project, path, extra, marks):
    project.write(".claude-plugin/plugin.json", '{"name": "garden"}').write(path, agent(extra))
    assert project.marks() == [("agent/ignored-key", mark) for mark in marks]


@pytest.mark.parametrize(
    ("path", "skills", "marks"),
    [
        ("agents/pruner.md", "[buds, felling]", ["felling"]),
        ("agents/trees/pruner.md", "buds, garden:felling", ["garden:felling"]),
        ("agents/pruner.md", "[forestry:felling, gone, ../skills/felling]", []),
        (AGENT, "[felling]", []),
    ],
)
def test_a_preloaded_skill_that_only_the_user_may_start(project, path, skills, marks):
    project.write(".claude-plugin/plugin.json", '{"name": "garden"}').write(path, agent(f"skills: {skills}\n"))
    for name, is_for_users in (("buds", "false"), ("felling", "true")):
        text = f"---\nname: {name}\ndescription: Cuts.\ndisable-model-invocation: {is_for_users}\n---\n"
        project.write(f"skills/{name}/SKILL.md", text)
    assert project.marks() == [("agent/skills", mark) for mark in marks]
    assert project.write("advisorlint.toml", 'exclude = ["felling/"]').check().rules == []


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        ({"digger": "name: Bed Digger\n"}, ["copilot/handoff"]),
        ({"digger": ""}, []),
        ({"digger": "name: digger\n"}, []),
        ({"digger": "name: Old Digger\n", "spade": "name: digger\n"}, []),
        ({}, []),
    ],
)
def test_a_handoff_by_file_name(project, names, rules):
    project.write("planner.agent.md", "---\ndescription: Plans.\nhandoffs:\n  - agent: digger\n---\n")
    for file_name, line in names.items():
        project.write(f"{file_name}.agent.md", f"---\n{line}description: Digs.\n---\n")
    assert project.rules("planner.agent.md") == rules
    project.run("check", "--fix", "--unsafe-fixes")
    assert ("Bed Digger" in project.read("planner.agent.md")) == bool(rules)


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
