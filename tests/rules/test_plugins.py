"""Claude Code's plugins, marketplaces and hooks. tests/hosts compares the verdicts with Claude Code's."""

import json

import pytest
from workbench import marked, skill

PLUGIN = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
HOOKS = "hooks/hooks.json"
AGENT = "---\nname: pruner\ndescription: Prunes.\n---\n"
BROKEN_AGENT = "---\nname: pruner\n---\n"
OPTION = {"type": "string", "title": "Soil", "description": "Its kind."}


def plugin(**fields):
    return json.dumps({"name": "garden", **fields}, indent=1)


def marketplace(*entries, **fields):
    plugins = [{"name": "garden", "source": "./kit", **entry} for entry in entries]
    return json.dumps({"name": "club", "owner": {"name": "Club"}, "plugins": plugins, **fields}, indent=1)


def stop_hook(**hook):
    return {"Stop": [{"hooks": [hook]}]}


def rules_and_severities(project):
    return [f"{finding.severity} {finding.rule}" for finding in project.findings()]


@pytest.mark.parametrize(
    ("fields", "pointer", "says"),
    [
        ({"mcpServers": [{"soil": {"command": "a", "args": "-n"}}]}, "/mcpServers/0/soil/args", "must be a list"),
        ({"mcpServers": {"soil": {"url": "https://example.org"}}}, "/mcpServers/soil", "has no type"),
        ({"mcpServers": {"soil": {"type": "http"}}}, "/mcpServers/soil", "has no url"),
        ({"mcpServers": {"soil": {"type": "htp", "url": "https://a.org"}}}, "/mcpServers/soil/type", '"http"?'),
        ({"lspServers": {"bed": {"command": "a"}}}, "/lspServers/bed", "has no extensionToLanguage"),
        ({"hooks": [stop_hook(type="prompt")]}, "/hooks/0/Stop/0/hooks/0", "has no prompt"),
        ({"hooks": stop_hook(type="command", comand="date")}, "/hooks/Stop/0/hooks/0/comand", "rename it to command"),
        ({"hooks": {"hooks": stop_hook(type="command", command="date")}}, "/hooks/hooks", "move the events up"),
        ({"commands": {"sow": {}}}, "/commands/sow", "needs source or content"),
        ({"userConfig": {"top-soil": OPTION}}, "/userConfig/top-soil", "only letters, digits and underscores"),
        ({"userConfig": {"soil": {**OPTION, "options": ["clay"]}}}, "/userConfig/soil", 'add "default": "...". The'),
        (
            {"userConfig": {"soil": {**OPTION, "options": ["clay"], "default": "caly"}}},
            "/userConfig/soil/default",
            'did you mean "clay"?',
        ),
        (
            {"userConfig": {"soil": {**OPTION, "type": "number", "options": ["1"], "required": True}}},
            "/userConfig/soil/type",
            "remove options",
        ),
    ],
)
def test_a_mistake_deep_in_a_union_is_one_finding_at_its_key(project, fields, pointer, says):
    [finding] = project.write(PLUGIN, plugin(**fields)).findings()
    assert (finding.rule, finding.pointer) == ("schema", pointer)
    assert says in f"{finding.message}; {finding.help}"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"skills": ".", "agents": ["./team/a.md"], "mcpServers": {"soil": {"command": "./gone"}}}, []),
        ({"mcpServers": "https://example.invalid/soil.mcpb"}, []),
        ({"commands": ["./team", "./Team"]}, ["error plugin/missing-path"]),
        ({"commands": {"sow": {"source": "./sow.md"}}}, ["error plugin/missing-path"]),
        ({"skills": "./../project/../elsewhere"}, ["error plugin/missing-path"]),
        ({"agents": "./team/"}, ["error plugin/refused-path"]),
        ({"skills": ["./team/a.md"]}, ["error plugin/refused-path"]),
        ({"commands": ["./hooks/hooks.json"]}, ["error plugin/refused-path"]),
        ({"hooks": ["./hooks/hooks.json"]}, ["warning plugin/refused-path"]),
        ({"commands": "./hooks/../team"}, ["warning plugin/refused-path"]),
        ({"skills": "gone"}, ["error schema"]),
    ],
)
def test_a_plugins_paths(project, fields, expected):
    project.write("team/a.md", AGENT).write(HOOKS, '{"hooks": {}}').write(PLUGIN, plugin(**fields))
    assert rules_and_severities(project) == expected


def test_a_missing_path_gets_the_nearest_one(project):
    project.write("team/pruner.md", "").write(PLUGIN, plugin(agents="./taem/pruner.md"))
    assert project.findings()[0].help == 'did you mean "./team/pruner.md"?'


@pytest.mark.parametrize(
    ("metadata", "entry", "rules"),
    [
        ({}, {"source": "./kits/garden"}, []),
        ({}, {"source": {"source": "github", "repo": "club/garden"}, "skills": "./gone"}, []),
        ({}, {"source": "kits/garden", "skills": "./gone"}, ["plugin/refused-path"]),
        ({}, {"source": "garden"}, ["plugin/refused-path"]),
        ({}, {"source": "./kits/garden/notes.json"}, ["plugin/refused-path"]),
        ({}, {"source": "./gone", "skills": "./beds"}, ["plugin/missing-path"]),
        ({}, {"source": "./kits/garden", "skills": "./kits"}, ["plugin/missing-path"]),
        ({}, {"source": "./kits/garden", "skills": "./../../kits"}, ["plugin/missing-path"]),
        ({}, {"source": "./kits/garden", "agents": ["./beds"]}, ["plugin/refused-path"]),
        ({"pluginRoot": "./kits"}, {"source": "garden", "skills": "./beds"}, []),
        ({"pluginRoot": "./kits"}, {"source": "./kits/garden"}, []),
        ({"pluginRoot": "./kits"}, {"source": "./garden"}, ["plugin/missing-path"]),
        ({"pluginRoot": "./kits"}, {"source": "garden/beds"}, ["plugin/refused-path"]),
    ],
)
def test_a_marketplaces_paths(project, metadata, entry, rules):
    project.write("kits/garden/beds/SKILL.md", skill()).write("kits/garden/notes.json", "{}")
    assert project.write(MARKETPLACE, marketplace(entry, metadata=metadata)).rules() == rules


@pytest.mark.parametrize(
    ("entry", "manifest", "rules"),
    [
        ({"strict": False, "skills": []}, plugin(), ["plugin/conflicting-manifests"]),
        ({"strict": False, "skills": []}, None, []),
        ({"strict": False}, plugin(), []),
        ({"strict": True, "skills": []}, plugin(), []),
        ({"version": "2"}, plugin(version="1"), ["plugin/version-mismatch"]),
        ({"version": "2"}, plugin(version="2"), []),
        ({"version": "2"}, plugin(), []),
        ({"version": "2"}, "{", []),
    ],
)
def test_an_entry_against_its_plugins_manifest(project, entry, manifest, rules):
    project.write(MARKETPLACE, marketplace(entry)).write("kit/.keep", "")
    if manifest:
        project.write(f"kit/{PLUGIN}", manifest)
    assert project.rules(MARKETPLACE) == rules


def test_each_entry_with_a_shared_name_is_reported(project):
    project.write("kit/.keep", "").write(MARKETPLACE, marketplace({}, {"name": "pond"}, {}))
    assert [(finding.rule, finding.pointer) for finding in project.findings()] == [
        ("plugin/duplicate-name", "/plugins/0/name"),
        ("plugin/duplicate-name", "/plugins/2/name"),
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Agent-Skills", ["warning plugin/reserved-name"]),
        ("claude-plugins-2", ["warning plugin/reserved-name"]),
        ("inline", ["error schema"]),
        ("garden-agent-skills", []),
        ("my-claude-plugins", []),
    ],
)
def test_a_marketplaces_name(project, name, expected):
    assert rules_and_severities(project.write(MARKETPLACE, marketplace(name=name))) == expected


def test_an_entry_may_have_other_keys_but_no_typos(project):
    project.write("kit/.keep", "").write(MARKETPLACE, marketplace({"descripton": "Beds.", "plot": 4}))
    assert project.marks() == [("unknown-key", '"descripton"')]
    assert project.marks(level="strict") == [("unknown-key", '"descripton"'), ("unknown-key", '"plot"')]


def test_no_fix_gives_an_entry_hooks(project):
    before = project.write("kit/.keep", "").write(MARKETPLACE, marketplace({"hoks": {}})).contents()
    assert (project.run("check", "--fix", "--unsafe-fixes").status, project.contents()) == (1, before)


def test_an_unknown_event_says_what_claude_code_does(project):
    [finding] = project.write(PLUGIN, plugin()).write(HOOKS, '{"hooks": {"stop": []}}').findings()
    assert (finding.severity, marked(finding), finding.fixable) == ("warning", '"stop"', False)
    assert finding.message.endswith("so Claude Code ignores it")


@pytest.mark.parametrize(("module", "rules"), [("../lib/frost.js", []), ("./lib/frost.js", ["plugin/missing-path"])])
def test_a_module_is_relative_to_its_hooks_file(project, module, rules):
    project.write(PLUGIN, plugin()).write("lib/frost.js", "")
    assert project.write(HOOKS, json.dumps({"modules": [module]})).rules() == rules


@pytest.mark.parametrize(
    ("manifests", "path", "format"),
    [
        ({PLUGIN: plugin(agents=["./team/pruner.md"])}, "team/pruner.md", "claude-agent"),
        ({PLUGIN: plugin(agents="./team/pruner.agent.md")}, "team/pruner.agent.md", "claude-agent"),
        ({PLUGIN: plugin(hooks=[{}, "./more/frost.json"])}, "more/frost.json", "claude-hooks"),
        ({PLUGIN: plugin()}, HOOKS, "claude-hooks"),
        ({PLUGIN: plugin()}, "team/pruner.md", None),
        ({PLUGIN: plugin()}, f"cursor/{HOOKS}", None),
        ({MARKETPLACE: marketplace({"agents": ["./team/pruner.md"]})}, "kit/team/pruner.md", "claude-agent"),
        ({MARKETPLACE: marketplace({})}, f"kit/{HOOKS}", "claude-hooks"),
    ],
)
def test_a_file_that_a_manifest_lists_is_checked(project, manifests, path, format):
    for manifest_path, text in manifests.items():
        project.write(manifest_path, text)
    project.write(path, "{}" if path.endswith(".json") else BROKEN_AGENT)
    for arguments in ([], [path, "--allow-empty"]):
        files = {file["path"]: (file["format"], file["status"]) for file in project.check(*arguments).json["files"]}
        assert files.get(path) == (format and (format, "fail"))


@pytest.mark.parametrize(
    ("path", "fields", "right_path"),
    [
        (".claude-plugin/skills/beds/SKILL.md", {}, "skills/beds/SKILL.md"),
        (".claude-plugin/skills/beds/SKILL.md", {"skills": "./.claude-plugin/skills"}, None),
        (".claude-plugin/agents/beds.md", {}, "agents/beds.md"),
        ("skills/beds.md", {}, "skills/beds/SKILL.md"),
        ("skills/beds.md", {"commands": "./skills"}, None),
        ("skills/veg/beds/SKILL.md", {}, "skills/beds/SKILL.md"),
        ("skills/veg/beds/SKILL.md", {"skills": ["./skills/veg"]}, None),
        ("skills/veg/beds/SKILL.md", {"skills": ["./skills/veg/beds"]}, None),
        ("docs/skills/veg/beds/SKILL.md", {}, None),
    ],
)
def test_a_skill_in_the_wrong_place_in_a_plugin(project, path, fields, right_path):
    findings = project.write(PLUGIN, plugin(**fields)).write(path, skill()).findings()
    expected = [("misplaced-file", f"move it to {right_path}")] if right_path else []
    assert [(finding.rule, finding.help) for finding in findings] == expected


@pytest.mark.parametrize(
    "files",
    [
        {MARKETPLACE: marketplace({"source": "./", "skills": ["./skills/veg/skills/beds"]})},
        {MARKETPLACE: marketplace({"source": "./skills/veg"})},
        {f"skills/veg/{PLUGIN}": plugin()},
    ],
)
def test_a_skill_that_another_manifest_loads_is_in_place(project, files):
    project.write(PLUGIN, plugin()).write("skills/veg/skills/beds/SKILL.md", skill())
    assert project.rules() == ["misplaced-file"]
    for path, text in files.items():
        project.write(path, text)
    assert project.rules() == []


def test_a_manifest_that_does_not_parse_may_list_any_skill(project):
    assert project.write(PLUGIN, "{").write("skills/veg/beds/SKILL.md", skill()).rules() == ["syntax"]
