"""Advisors under a name or in a folder that their host does not look at."""

import pytest
from workbench import SKILL, skill

IDENTITY = 'executive_name = "Chair"\n'
SEAT = skill("x-chiron: {mode: original}\n")


@pytest.fixture
def project(project):
    return project.copy("boardroom").write(SKILL, skill())


@pytest.mark.parametrize(
    ("path", "text", "right_path"),
    [
        ("executives/chair.toml", IDENTITY, "executives/chair.identity.toml"),
        ("executives/old/chair.toml", IDENTITY + "[broken", "executives/old/chair.identity.toml"),
        ("executives/chair.identiy.toml", "", "executives/chair.identity.toml"),
        ("executives/vice-chair-identity.toml", "", "executives/vice-chair.identity.toml"),
        ("executives/chair.Identity.TOML", "", "executives/chair.identity.toml"),
        ("executives/chair.identity.tml", "", "executives/chair.identity.toml"),
        ("skills/tides/SEAT.md", SEAT, "skills/tides/SKILL.md"),
        ("skills/tides.md", SEAT, "skills/tides/SKILL.md"),
        (".claude/skills/beds.md", skill(), ".claude/skills/beds/SKILL.md"),
        (".claude/skills/beds.md", "\n" + skill(), ".claude/skills/beds/SKILL.md"),
        (".claude/skills/beds.md", skill().replace("---", "--", 1), ".claude/skills/beds/SKILL.md"),
        (".claude/skills/garden/beds/SKILL.md", skill(), ".claude/skills/beds/SKILL.md"),
        (".claude/skills/a/b/beds/SKILL.md", skill(), ".claude/skills/beds/SKILL.md"),
    ],
)
def test_a_misplaced_file_is_told_where_it_belongs(project, path, text, right_path):
    [finding] = project.write(path, text).findings()
    assert (finding.rule, finding.path, finding.help) == ("misplaced-file", path, f"move it to {right_path}")
    assert project.findings(path) == [finding]


def test_a_roster_is_also_any_folder_with_an_identity(project):
    project.write("board/chair.toml", IDENTITY)
    assert project.rules() == []
    assert project.write("board/a.identity.toml", "").rules("board/chair.toml", "board", select="misplaced-file") == [
        "misplaced-file"
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("executives/settings.toml", "quorum = 3\n"),
        ("executives/chair.identity.json", "{}"),
        ("beds/example.md", SEAT),
        ("docs/seats.md", f"# Seats\n\n```yaml\n{SEAT}```\n"),
        (".claude/skills/README.md", "---\ntitle: Skills\n---\n"),
        (".claude/skills/notes.md", "# Notes\n"),
        (".claude/skills/kit/skills/beds/SKILL.md", skill()),
        ("executives/chair.toml", "# advisorlint: ignore-file[misplaced-file]\n" + IDENTITY),
        ("drafts/executives/chair.toml", IDENTITY),
    ],
)
def test_other_files_are_left_alone(project, path, text):
    project.write(".claude/skills/kit/.claude-plugin/plugin.json", '{"name": "kit"}')
    assert project.write("advisorlint.toml", 'exclude = ["drafts/"]').write(path, text).check().rules == []


@pytest.mark.parametrize(("beside", "rules"), [(".git/HEAD", []), (".claude-plugin/a", []), ("a", ["folder-name"])])
def test_the_top_of_a_clone_may_have_any_name(project, beside, rules):
    assert project.write("beds-main/SKILL.md", skill()).write(f"beds-main/{beside}", "").rules() == rules


def test_a_short_last_word_is_no_typo_in_the_suffix(project):
    assert project.write("executives/unit-2.identity.toml", IDENTITY).rules(select="misplaced-file") == []


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("Read `beds/SKILL.md`.", []),
        ("Use garden/parts/beds for the layout.", []),
        ("Hand over to the `beds` skill.", []),
        ("Water the beds.", ["misplaced-file"]),
        ("Read `seed-beds/SKILL.md`.", ["misplaced-file"]),
    ],
)
def test_a_nested_skill_is_in_place_if_a_skill_above_names_its_folder(project, body, rules):
    project.write(".claude/skills/garden/SKILL.md", skill(body=body).replace("name: beds", "name: garden"))
    assert project.write(".claude/skills/garden/parts/beds/SKILL.md", skill()).rules() == rules


def test_a_skill_that_is_not_utf8_still_names_its_nested_skill(project):
    parent = skill(body="For the café, read parts/beds/SKILL.md.\n").replace("name: beds", "name: garden")
    project.write(".claude/skills/garden/SKILL.md", parent.encode("cp1252"))
    assert project.write(".claude/skills/garden/parts/beds/SKILL.md", skill()).rules() == ["encoding"]
