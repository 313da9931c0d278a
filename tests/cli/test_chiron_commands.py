"""The stand-ins for Chiron's scripts."""

import json

import pytest
from workbench import SEAT, SKILL, skill


def test_chiron_lint_has_chirons_shapes_and_only_its_rules(project):
    project.copy("council").edit(SEAT, "Dry, patient", "I know. Dry").edit(SEAT, "  alias: The Keeper of Margins\n", "")
    project.write("skills/chiron/SKILL.md", skill()).write("skills/.old/SKILL.md", skill()).write(
        f"skills/{SKILL}", skill()
    )
    result = project.run("chiron", "lint", "--all", "--format", "json")
    assert (result.status, [(row["id"], row["lint"]) for row in result.json]) == (
        2,
        [("beds", "fail"), ("ingrid-solvang", "warn"), ("night-porter", "pass"), ("tobias-okonkwo", "pass")],
    )
    [finding] = result.json[1]["findings"]
    assert (list(result.json[1]), list(finding)) == (["id", "path", "lint", "findings"], ["rule", "level", "message"])
    assert (finding["rule"], finding["level"]) == ("L7", "warn")
    text = project.run("chiron", "lint", "ingrid-solvang", "--explain")
    lines = text.out.splitlines()
    assert (text.status, lines[0], lines[-1]) == (
        1,
        "WARN  [ingrid-solvang] skills/ingrid-solvang",
        "1 seat(s): 0 pass, 1 warn, 0 fail",
    )
    assert "First-person speech" in lines[2]


def test_chiron_lint_compares_the_seats_that_it_is_given(project):
    project.copy("council").copy("council", "other")
    result = project.run("chiron", "lint", "skills/night-porter", "other/skills/night-porter", "--format", "json")
    assert [[finding["rule"] for finding in row["findings"]] for row in result.json] == [["L3"], ["L3"]]


@pytest.mark.parametrize("arguments", [["lint"], ["lint", "--all"], ["lint", "gone"], ["lint", "--what"], ["registry"]])
def test_chirons_commands_fail_with_2(project, arguments):
    assert project.run("chiron", *arguments).status == 2


def test_a_missing_seats_folder_is_an_error_in_json(project):
    assert list(project.run("chiron", "lint", "--all", "--format", "json").json) == ["error"]


def test_in_the_registry_a_later_folder_shadows(project, monkeypatch):
    project.copy("council").write(f"skills/{SKILL}", skill()).write(f".chiron/seats/{SEAT[7:]}", project.read(SEAT))
    rows = project.run(
        "chiron", "registry", "--json", *(f"--seats-dir={one}" for one in ("skills", "gone", ".chiron/seats"))
    ).json
    assert [row["id"] for row in rows] == ["ingrid-solvang", "night-porter", "tobias-okonkwo"]
    assert rows[0] == {
        "id": "ingrid-solvang",
        "display_name": "Solvang (corpus)",
        "mode": "corpus",
        "domains": ["operations", "maintenance", "planning"],
        "lint": "warn",
        "path": ".chiron/seats/ingrid-solvang",
        "shadows": "skills/ingrid-solvang",
    }
    monkeypatch.setenv("HOME", str(project.root / "home"))
    assert project.run("chiron", "registry", "--json", "--installed").json == rows
    assert project.run("chiron", "registry", "--domain", "MAINTENANCE").out.startswith("operations:\n  ingrid-solvang")


def test_chiron_lint_ends_when_the_working_folder_is_spelt_through_a_link(project):
    link = project.copy("council").root.with_name("link")
    link.symlink_to(project.root)
    seat = str(link / "skills/night-porter")
    assert project.spawn("chiron", "lint", seat).out.startswith(f"PASS  [night-porter] {seat}\n")


def test_the_registry_has_the_layout_of_chirons_script(project):
    project.copy("council").write(".chiron/seats/night-porter/SKILL.md", "---\nname: night-porter\nx-chiron: {}\n---\n")
    assert project.run("chiron", "registry", "--seats-dir=skills", "--seats-dir=.chiron/seats").out.splitlines() == [
        "(untagged):",
        "  night-porter   ?                                ?        lint:fail  []  (shadows skills/night-porter)",
        "operations:",
        "  ingrid-solvang Solvang (corpus)                 corpus   lint:pass  [operations, maintenance, planning]",
        "  tobias-okonkwo The Okonkwo Lens                 corpus   lint:pass  [operations, inventory, cash-flow]",
    ]


def test_the_registry_gives_null_for_a_missing_display_name(project):
    project.copy("council").edit(SEAT, "  display_name: Solvang (corpus)\n", "")
    assert project.run("chiron", "registry", "--json").json[0]["display_name"] is None


def test_the_registry_prints_its_error_json_to_standard_error(project):
    result = project.run("chiron", "registry", "--json")
    assert (result.status, result.out, list(json.loads(result.err))) == (2, "", ["error"])


@pytest.mark.parametrize(
    ("old", "new"), [("mode: corpus", "mode: corpus  # cited"), ("---\nname:", "\ufeff---\nname:")]
)
def test_a_seat_that_chiron_cannot_load_does_not_pass(project, old, new):
    [row] = project.copy("council").edit(SEAT, old, new).run("chiron", "lint", SEAT, "--format", "json").json
    assert (row["lint"], [finding["rule"] for finding in row["findings"]]) == ("warn", ["L2"])
