"""The agents of Codex, Gemini CLI and OpenCode. tests/hosts compares the verdicts with theirs."""

import pytest
from workbench import marked

CODEX = ".codex/agents/pruner.toml"
CODEX_KEYS = 'name = "pruner"\ndescription = "Prunes."\ndeveloper_instructions = "Cut."\n'
GEMINI = ".gemini/agents/pruner.md"
OPENCODE = ".opencode/agents/pruner.md"
CLAUDE_AGENT = "---\nname: pruner\ndescription: Prunes.\ntools: Read, Grep\ncolor: green\nmodel: sonnet\n---\nCut.\n"


def said(finding):
    return f"{finding.message}; {finding.help}"


@pytest.mark.parametrize(
    ("extra", "severity", "says"),
    [
        ('author = "Ivy"', "warning", "so Codex skips this agent"),
        ('reasoning_effort = "high"', "warning", 'did you mean "model_reasoning_effort"?'),
        ('tools = ["Read"]', "error", "not a list of tools"),
        ("[mcp_servers.soil]\nenabled = true", "error", "needs command or url"),
        ('[mcp_servers.soil]\ncommand = "a"\nurl = "b"', "error", "only for a remote server"),
        ('[mcp_servers.soil]\ncommand = "a"\nenabeld = false', "warning", "so Codex ignores it"),
    ],
)
def test_a_mistake_in_a_codex_agent(project, extra, severity, says):
    [finding] = project.write(CODEX, CODEX_KEYS + extra).findings()
    assert (finding.severity, says in said(finding)) == (severity, True), said(finding)


@pytest.mark.parametrize(
    ("registration", "text", "missing"),
    [
        ('config_file = "./agents/pruner.toml"\ndescription = "Prunes."', "", []),
        ('config_file = "./agents/pruner.toml"', 'description = "Prunes."', []),
        ('config_file = "./agents/pruner.toml"\n[agents.other]\ndescription = "Ties."', "", ["description"]),
        ('config_file = "agents/other.toml"', 'name = "pruner"', ["description", "developer_instructions"]),
    ],
)
def test_a_registered_codex_agent_needs_only_a_description_in_one_file(project, registration, text, missing):
    project.write(".codex/config.toml", f"[agents.pruner]\n{registration}").write(CODEX, f'model = "small"\n{text}')
    assert sorted(finding.message.split()[-1] for finding in project.findings()) == missing


def test_a_codex_prompt_under_another_key_is_to_be_renamed_and_not_removed(project):
    project.write(CODEX, CODEX_KEYS.replace("developer_instructions", "prompt"))
    assert project.findings()[-1].help.startswith('did you mean "developer_instructions"?')


def test_codex_agents_in_subfolders_share_their_names(project):
    project.write(CODEX, CODEX_KEYS).write(".codex/agents/old/trees/pruner.toml", CODEX_KEYS)
    assert project.rules() == ["agent/duplicate-name"] * 2


def test_a_codex_agent_in_markdown_must_be_rewritten(project):
    [finding] = (
        project.write(".codex/agents/pruner.md", CLAUDE_AGENT).write(".codex/agents/notes.md", "Cut.").findings()
    )
    assert (finding.rule, finding.help.partition(";")[0]) == ("misplaced-file", f"rewrite it as {CODEX}")


def test_a_claude_code_agent_in_opencodes_folder_is_told_what_to_write(project):
    tools, colour, model = project.write(OPENCODE, CLAUDE_AGENT).findings()
    assert "OpenCode rejects its whole configuration" in tools.message
    assert "tools: {edit: false, bash: false}" in tools.help
    assert '"#2e8b57"' in colour.help
    assert (model.rule, model.severity) == ("opencode/model", "warning")
    advised = '---\ndescription: Prunes.\ntools: {edit: false, bash: false}\ncolor: "#2e8b57"\n---\n'
    assert project.write(OPENCODE, advised).findings() == []


def test_a_misspelt_permission_of_opencode_is_reported_and_not_fixed(project):
    [finding] = project.write(OPENCODE, "---\npermission:\n  bsah: allow\n  soil_probe: deny\n---\n").findings()
    assert (finding.rule, marked(finding), finding.fixable) == ("unknown-key", "bsah", False)


def test_a_claude_code_agent_in_geminis_folder(project):
    assert project.write(GEMINI, CLAUDE_AGENT).marks() == [("schema", "Read, Grep"), ("unknown-key", "color")]
    project.write(GEMINI, "---\nname: pruner\ndescription: Prunes.\ntools: [Read, glob, mcp_soil_probe]\n---\n")
    assert project.marks() == [("gemini/tools", "Read")]


def test_gemini_takes_a_list_of_remote_agents_only(project):
    remote = "- name: pears\n  agent_card_url: https://example.org/pears\n"
    assert project.write(GEMINI, f"---\n{remote}---\n").findings() == []
    [finding] = project.write(GEMINI, f"---\n{remote}- name: plums\n  description: Prunes.\n---\n").findings()
    assert (finding.line, finding.message) == (4, "only remote agents may be written as a list")


def test_gemini_reads_no_subfolders(project):
    [finding] = project.write(".gemini/agents/trees/pruner.md", CLAUDE_AGENT).findings()
    assert (finding.rule, finding.help) == ("misplaced-file", f"move it to {GEMINI}")
