"""A symbolic link never removes a finding, and what two paths share is reported once."""

import os

import pytest
from workbench import FINANCE, PRODUCT, SEAT, SKILL, skill


def link(path, target):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    os.symlink(os.path.abspath(target), path)


def reported(project, *arguments):
    return [(finding["path"], finding["rule"]) for finding in project.check(*arguments).json["findings"]]


def test_each_format_that_a_link_gives_is_checked(project):
    project.write(SKILL, skill("color: mauve\nlicence: MIT\ntools: Raed\n", body="TODO(advisorlint)\n"))
    link(".claude/agents/beds.md", SKILL)
    assert sorted(project.rules()) == ["agent/color", "agent/tools", "placeholder", "unknown-key"]
    assert {file.get("status") for file in project.check().json["files"]} == {"warn"}


def test_a_misplaced_link_does_not_hide_the_errors_of_its_file(project):
    project.copy("boardroom").edit(FINANCE, "ANALYTICAL", "LOUD").edit(FINANCE, "0.75", "7.5")
    link("executives/finance.toml", FINANCE)
    assert reported(project) == [
        (FINANCE, "schema"),
        (FINANCE, "schema"),
        ("executives/finance.toml", "misplaced-file"),
    ]


@pytest.mark.parametrize("lenient", ["skills/", ".claude/"])
def test_the_strictest_options_of_any_path_apply(project, lenient):
    project.write(f"skills/{SKILL}", skill("licence: MIT\n", body="TODO(advisorlint)\n"))
    link(".claude/skills", "skills")
    override = f'paths = ["/{lenient}"]\nlevel = "standard"\nignore = ["unknown-key"]'
    project.write("advisorlint.toml", f'level = "strict"\n[[overrides]]\n{override}')
    findings = project.check().json["findings"]
    assert [(finding["rule"], finding["severity"]) for finding in findings] == [
        ("unknown-key", "warning"),
        ("placeholder", "error"),
    ]


def test_a_linked_folder_is_checked_all_the_way_down(project):
    project.write("agents/trees/fruit/pruner.md", "---\nname: pruner\n---\n")
    link(".claude/agents", "agents")
    assert reported(project) == [(".claude/agents/trees/fruit/pruner.md", "schema")]


@pytest.mark.parametrize("path", ["archive/executives/a.identity.toml", "executives/a.identity.toml"])
def test_a_link_does_not_take_a_file_out_of_its_roster(project, path):
    project.copy("boardroom").edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt")
    assert reported(project, FINANCE) == [(FINANCE, "nexus/one-way-relationship")]
    link(path, FINANCE)
    assert (FINANCE, "nexus/one-way-relationship") in reported(project)
    assert "nexus/duplicate-name" not in project.rules()


def test_a_seat_that_is_installed_a_second_time_keeps_its_counterparts(project):
    project.copy("council")
    link(".claude/skills/ingrid-solvang", os.path.dirname(SEAT))
    assert reported(project) == []


@pytest.mark.parametrize(
    ("real", "linked", "wrong"),
    [
        ("vendor/beds-1.2", "skills/beds", []),
        ("skills/beds", "skills/latest", []),
        ("lib/beds", "lib/latest", []),
        ("skills/plots", "scratch/beds", ["skills/plots/SKILL.md"]),
        ("lib/beds", "skills/plots", ["skills/plots/SKILL.md"]),
    ],
)
def test_the_folder_name_is_judged_where_a_skill_is_installed(project, real, linked, wrong):
    project.write(f"{real}/SKILL.md", skill())
    link(linked, real)
    assert reported(project) == [(path, "folder-name") for path in wrong]


def test_a_nested_skill_that_is_linked_into_place_is_not_misplaced(project):
    project.write(f".claude/skills/garden/{SKILL}", skill())
    link(".claude/skills/beds", ".claude/skills/garden/beds")
    assert reported(project) == []


def test_a_suppression_that_one_path_needs_is_not_unused(project):
    project.write(SKILL, skill("licence: MIT # advisorlint: ignore[unknown-key]\n"))
    link(".claude/agents/beds.md", SKILL)
    assert reported(project) == []


def test_a_file_with_two_paths_is_written_once_with_the_fixes_of_its_own_format(project):
    project.write(SKILL, skill("licence: MIT\nallowed-tools: Read\n", description="Use when: it is dry"))
    link(".claude/agents/beds.md", SKILL)
    result = project.run("check", "--fix", "--unsafe-fixes", "--fail-on", "error")
    assert (result.status, result.err) == (0, "Made 2 fixes in 1 file.\n")
    assert project.read(SKILL) == skill("license: MIT\nallowed-tools: Read\n", description='"Use when: it is dry"')


def test_a_baseline_entry_for_the_main_path_accepts_a_shared_finding(project):
    project.write(f"skills/{SKILL}", skill("licence: MIT\n")).run("check", "--write-baseline", "accepted.json")
    link(".claude/skills", "skills")
    assert project.check("--baseline", "accepted.json").status == 0


@pytest.mark.parametrize("written_for", [".", "skills", ".claude"])
@pytest.mark.parametrize("checked", [".", f"skills/{SKILL}", f".claude/skills/{SKILL}"])
def test_a_baseline_entry_covers_every_path_of_its_file(project, written_for, checked):
    project.write(f"skills/{SKILL}", skill("licence: MIT\n"))
    link(".claude/skills", "skills")
    project.run("check", written_for, "--write-baseline", "accepted.json")
    result = project.run("check", checked, "--baseline", "accepted.json")
    assert (result.status, "no longer" in result.out) == (0, False)

    project.write(f"skills/{SKILL}", skill()).run("check", "--write-baseline", "accepted.json")
    assert "unknown-key" not in project.read("accepted.json")


def test_chiron_lint_gives_each_name_of_a_seat_all_of_its_findings(project):
    project.copy("council").edit(SEAT, "## Voice", "## Manner")
    link("skills/second-name", os.path.dirname(SEAT))
    rows = project.run("chiron", "lint", "--all", "--format", "json").json
    with_finding = [row["path"] for row in rows if "L5" in [finding["rule"] for finding in row["findings"]]]
    assert with_finding == ["skills/ingrid-solvang", "skills/second-name"]


def test_a_link_in_a_linked_folder_is_followed_under_each_name_of_that_folder(project):
    project.write("store/beds-v2/SKILL.md", skill()).write("shelf/.keep", "")
    os.symlink("../store/beds-v2", "shelf/beds")
    assert project.rules() == ["folder-name"]
    os.symlink("shelf", "skills")
    assert project.rules() == []
