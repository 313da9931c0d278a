"""What stops a skill from working in some host, although the specification allows it."""

import pytest
from workbench import SEAT, SKILL, skill


@pytest.mark.parametrize(
    ("text", "rule", "host"),
    [
        (skill(description="Beds --- and paths."), "unportable-yaml", "Claude Code"),
        (skill(description="|\n  Before\n  ---\n  after: too"), "unportable-yaml", "Claude Code"),
        ("\ufeff" + skill(), "bom", "Codex"),
        (skill().replace("---\n", "--- \n"), "fence-space", "skills installer"),
        (skill("allowed-tools:\n"), "skill/empty-value", "Copilot"),
        (skill("argument-hint: [bed]\n"), "skill/not-a-string", "Copilot"),
    ],
)
def test_what_some_hosts_refuse_is_one_warning_that_names_them(project, text, rule, host):
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.severity, host in finding.message) == (rule, "warning", True)


def test_one_fix_clears_both_fences(project):
    project.write(SKILL, skill().replace("---\n", "--- \n")).run("check", "--fix")
    assert project.read(SKILL) == skill()


@pytest.mark.parametrize(
    ("by_user", "not_by_model", "rules"),
    [("false", "true", ["skill/unreachable"]), ("true", "true", []), ("false", "false", [])],
)
def test_a_skill_that_nothing_can_start(project, by_user, not_by_model, rules):
    text = skill(f"user-invocable: {by_user}\ndisable-model-invocation: {not_by_model}\n")
    assert project.write(SKILL, text).rules() == rules


@pytest.mark.parametrize(
    ("body", "marks"),
    [
        ("~~~\n!`date`\nSown: !`cat log`\n~~~", ["!`date`", "!`cat log`"]),
        ("- Step\n\n  ```\n  !`date`\n  ```", ["!`date`"]),
        ("Today is !`date`.", []),
        ("~~~\nHello!`date` and ! `date`\n~~~", []),
    ],
)
def test_a_command_in_a_code_block(project, body, marks):
    project.write(SKILL, skill(body=body))
    assert project.marks(level="strict") == [("skill/accidental-command", mark) for mark in marks]
    assert project.marks() == []


@pytest.mark.parametrize(
    "body",
    [
        "Read `references/soil.md` first.",
        "**Reference:** See `assets/plan.svg`",
        "For the depths, see\n`./references/soil.md#depth`.",
        "1. Run `scripts/measure.py` on the plan.",
        "The tables live in `references/soil.md`.",
        "Worked examples are in `references/soil.md`.",
        "The long form: `references/soil.md`. Read it before you dig.",
        "Write the plan, then consult this skill's `references/soil.md`.",
        "| Clay | Load `references/soil.md` |\n|---|---|",
        "For the depths, see:\n\n- the table above\n- `references/soil.md`",
        "| Soil | Read |\n|---|---|\n| Clay | `references/soil.md` |",
        "The tables live in `notes.md` and `references/soil.md`.",
        "Measure the plot using `scripts/measure.py`.",
        "## References\n\n- `references/soil.md`: kinds of soil",
    ],
)
def test_a_missing_file_that_is_to_be_read(project, body):
    [finding] = project.write(SKILL, skill(body=body)).findings()
    assert (finding.rule, finding.severity) == ("skill/missing-file", "warning")


@pytest.mark.parametrize(
    "body",
    [
        "- **Examples**: `references/soil.md` for soil, `assets/logo.png` for a logo.",
        "Tell the model to read a file, e.g. `references/soil.md`.",
        "Use a script such as `scripts/measure.py`.",
        'End with a line like "See `references/soil.md`".',
        "Write the result to `assets/plan.svg`. Then open `assets/plan.svg`.",
        "Read the notes and save them in `references/soil.md`.",
        "See `compost`'s `references/heap.md`.",
        "See `references/heap.md` in the compost skill.",
        "Read the compost skill and its `references/heap.md`.",
        "Run the project's `scripts/test.sh`.",
        "Read `references/local.md` if it exists.",
        "Read `references/<crop>.md`, `references/*.md` or `references/topic.md`.",
        "See `references/` for more.",
        "- Long tables → `references/tables.md`",
        "~~~\nRead `references/soil.md`.\n~~~",
        "<!-- Read `references/soil.md`. -->",
        "Read `docs/soil.md`, and run `python scripts/measure.py`.",
        "Read the notes, and create:\n- `references/soil.md`",
        "A skill might load:\n- `references/soil.md`",
        "| Read | Output |\n|---|---|\n| The notes | `references/soil.md` |",
        "## Resources\n\nFor example:\n\n- `references/soil.md`: kinds of soil",
    ],
)
def test_a_path_that_is_not_to_be_read_here(project, body):
    assert project.write(SKILL, skill(body=body)).findings() == []


@pytest.mark.parametrize(
    ("folder", "rules"),
    [("kit/skills/beds", []), ("kit", []), (".", ["skill/missing-file"]), ("kit/skills/paths", ["skill/missing-file"])],
)
def test_the_file_may_be_the_skills_or_its_plugins(project, folder, rules):
    project.write("kit/.claude-plugin/plugin.json", '{"name": "kit"}').write(f"{folder}/scripts/measure.py", "")
    assert project.write("kit/skills/beds/SKILL.md", skill(body="Run `scripts/measure.py`.")).rules() == rules


def test_a_projects_own_skill_may_run_the_projects_script(project):
    project.write("scripts/measure.py", "").write(f".claude/skills/{SKILL}", skill(body="Run `scripts/measure.py`."))
    assert project.rules() == []


def test_a_missing_file_gets_the_nearest_one(project):
    project.write("beds/references/Soil.md", "").write(SKILL, skill(body="Read `references/soil.md`."))
    assert project.findings()[0].help == 'did you mean "references/Soil.md"?'


def test_a_link_or_a_seat_has_only_broken_link(project):
    project.write(SKILL, skill(body="Read [`references/soil.md`](references/soil.md)."))
    project.copy("council").write(SEAT, project.read(SEAT) + "\nRead `references/tides.md`.\n")
    assert project.rules() == ["broken-link", "broken-link"]
