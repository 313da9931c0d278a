"""The rules of Campaign Mode's skills and profiles."""

import re

import pytest

WYVERN = "skills/wyvern-agent/SKILL.md"
OWL = ".campaign/profiles/owl.md"
PROFILE_BODY = "---\n## Character Concept\nKeeps time.\n## Tone and Voice\nExact.\n"


@pytest.fixture
def quest(project):
    return project.copy("quest").write("advisorlint.toml", 'ignore = ["campaign/mirror"]')


def marks(project):
    return project.marks(config="advisorlint.toml")


@pytest.mark.parametrize(
    ("name", "is_right"),
    [
        ("Wyvern", True),
        ("The Great WYVERN", True),
        ("🐉 Wyvérn Agent", True),
        ("Ferryman Agent", False),
        ("Wyv", False),
        ("Agent", False),
        ("飛竜", True),
    ],
)
def test_the_title_must_name_this_agent(quest, name, is_right):
    quest.edit(WYVERN, "# Wyvern Agent", f"# {name}")
    assert marks(quest) == ([] if is_right else [("campaign/title", f"# {name} - The Adversary")])


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("```bash\nls\n```\n\n```bash\npwd\n```", ["```bash"]),
        ("~~~ PowerShell title=a\nls\n~~~", ["~~~ PowerShell"]),
        ("1. Run:\n   ```sh\n   ls\n   ```", ["```sh"]),
        ("```Bash\nls\n```", ["Bash"]),
        ("Call `mcp__maps__find-route`, and mcp__maps__find-route.", ["mcp__maps__find-route"]),
        ("```shader\nvoid\n```\n\n```markdown\nsh\n```", []),
    ],
)
def test_shell_blocks_and_mcp_names(quest, text, marked):
    quest.edit(WYVERN, "## Usage Guidelines\n", f"## Usage Guidelines\n\n{text}\n")
    assert marks(quest) == [("campaign/tool-reference", mark) for mark in marked]


def emptied(project, section):
    return project.write(WYVERN, re.sub(f"(?s)(?<=## {section}\n).*?(?=\n## |\\Z)", "", project.read(WYVERN)))


@pytest.mark.parametrize(
    "section", ["Overview", "Core Capabilities", "Integration with Animals", "Context Isolation", "Usage Guidelines"]
)
def test_an_empty_section_is_one_finding(quest, section):
    assert marks(emptied(quest, section)) == [("empty-section", f"## {section}")]


def test_only_a_judge_must_fill_in_context_isolation(quest):
    quest.write(WYVERN, quest.read(WYVERN).replace("Adversary", "Mentor"))
    assert marks(emptied(quest, "Context Isolation")) == []


def test_core_philosophy_stands_for_foundation(quest):
    assert marks(quest.edit(WYVERN, "## Foundation", "## Core Philosophy")) == []


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("animal: owl\nprofile-name: Clock\ndepth: flavour\n", ["profile/legacy"]),
        ("archetype: owl\nprofile-name: Clock\n", ["profile/legacy"]),
        ("archetype: owl\nskin-name: Clock\ndepth: modifier\n", ["profile/legacy"]),
        ("animal: cat\nprofile-name: Clock\n", ["profile/file-name", "profile/legacy"]),
        ("animal: owl\n", ["profile/legacy", "schema"]),
        ("skin-name: Clock\n", ["schema"]),
    ],
)
def test_a_profile_of_version_1(project, keys, rules):
    assert sorted(project.write(OWL, f"---\ntheme: Trains\n{keys}{PROFILE_BODY}").rules()) == rules


def test_the_finding_is_at_an_old_key(project):
    project.write(OWL, f"---\narchetype: owl\ntheme: Trains\nprofile-name: Clock\n{PROFILE_BODY}")
    assert project.marks() == [("profile/legacy", "profile-name")]


def test_a_wrong_name_is_not_blamed_on_the_title_too(quest):
    quest.write(WYVERN, quest.read(WYVERN).replace("wyvern-agent", "drake-agent"))
    assert marks(quest) == [("folder-name", "drake-agent")]
